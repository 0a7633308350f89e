# One thing in the ground, published when it is raised and whenever it is revised.
std_msgs/Header header

string kind
uint32 alarm_scan  # The scan that raised it, which also identifies it.
float64 edge_m     # The near edge, on the scale of Location.distance_m.

# Each is empty while unknown.
float64[<=1] lat
float64[<=1] lon
uint32[<=1] first_scan
uint32[<=1] last_scan
float64[<=1] depth_m
float64[<=1] sag_m
float64[<=1] width_m
float64[<=1] crossing_deg
