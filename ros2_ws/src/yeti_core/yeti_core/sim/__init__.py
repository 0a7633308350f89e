"""The simulator: ground, radar physics, rover and device emulators."""
