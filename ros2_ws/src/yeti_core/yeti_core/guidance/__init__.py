"""Where the rover is and where it goes: geodesy, localization, routes and the mission."""
