"""Between message stamps, whose clock can jump, and the monotonic times that the core works in."""

import time

from builtin_interfaces.msg import Time
from std_msgs.msg import Header


def header_at(at_s: float | None = None, frame: str = "") -> Header:
    """A header for a monotonic time, by default now."""
    age_ns = 0 if at_s is None else round((time.monotonic() - at_s) * 1e9)
    seconds, nanoseconds = divmod(time.time_ns() - age_ns, 10**9)
    return Header(stamp=Time(sec=seconds, nanosec=nanoseconds), frame_id=frame)


def time_of(header: Header) -> float:
    """A stamp from the future is as doubtful as one from the past, so it too counts as old."""
    age_s: float = abs(time.time() - header.stamp.sec - header.stamp.nanosec / 1e9)
    return time.monotonic() - age_s
