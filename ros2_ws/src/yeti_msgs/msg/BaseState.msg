# One reading of the motor controller.
std_msgs/Header header

# Totals from the wheel encoders, since the driver started.
float64 travelled_m
float64 turned_rad  # Counter-clockwise.

float64 battery_v
string fault  # Why the motors cannot be trusted to obey. Empty if they can.
