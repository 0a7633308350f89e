std_msgs/Header header

string state       # "armed", "ready", or latched: "fault", "hazard" or "killed".
string cause       # What latched it: a name from the fault table, or the hazard's kind.
string reason      # The same, in the operator's words.
string[] blockers  # What would refuse the next reset or arm, in the operator's words.
float64 speed_limit_mps  # Zero means stand still.
