"""The wire protocols of the radar, the GNSS receiver and the motor controller."""
