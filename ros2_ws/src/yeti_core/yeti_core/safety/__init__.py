"""The gate before the motors: the supervisor and its fault table."""
