# What only the simulator knows. For scoring a run; no node decides by it.
std_msgs/Header header

float64 travelled_m
float64 speed_mps
float64 clearance_m  # The least there has been between a front wheel and a crevasse's edge.
