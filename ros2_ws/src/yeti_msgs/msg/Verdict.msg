# The detector's call on one scan. The stamp is the scan's, so its age counts from acquisition.
std_msgs/Header header

uint32 scan
string kind    # "clear", "unseen", or a target's kind such as "crevasse", which stops the rover.
float64 score  # Rises with the evidence for a target.
bool suspect   # Asks for a slower pace.

# The placement that the detector was given with this scan. Each is empty if unknown.
float64[<=1] distance_m
GeoPose[<=1] antenna
