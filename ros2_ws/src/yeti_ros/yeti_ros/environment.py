"""Which ROS graph a process joins: its domain, and the profile that keeps DDS on loopback."""

import os
from pathlib import Path

from yeti_core.errors import YetiError

CONFIG = Path(__file__).with_name("share") / "config"
ROVER_DOMAIN, SIMULATION_DOMAIN = 0, 77
# Names the file that holds every node's parameters for this run.
RUN_PARAMETERS = "YETI_PARAMETERS"

_MAX_DOMAIN = 232
_PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE"


def ros_environment(*, simulated: bool) -> dict[str, str]:
    """The variables to set. The user's own domain and DDS profile are left as they are."""
    default = SIMULATION_DOMAIN if simulated else ROVER_DOMAIN
    domain = os.environ.get("ROS_DOMAIN_ID") or str(default)
    if not (domain.isdecimal() and int(domain) <= _MAX_DOMAIN):
        raise YetiError(f"ROS_DOMAIN_ID must be from 0 to {_MAX_DOMAIN}, not {domain!r}")
    profile = os.environ.get(_PROFILE) or str(CONFIG / "loopback.xml")
    # Without its profile Fast DDS carries on, open to the network.
    if not Path(profile).is_file():
        raise YetiError(f"{_PROFILE} names no file: {profile}")
    return {
        "ROS_DOMAIN_ID": str(int(domain)),
        _PROFILE: profile,
        # Another middleware would ignore the profile, and another range would override it.
        "RMW_IMPLEMENTATION": "rmw_fastrtps_cpp",
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SYSTEM_DEFAULT",
    }
