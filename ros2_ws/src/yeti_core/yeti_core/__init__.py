"""All of the rover's logic. Nothing in this package imports ROS."""
