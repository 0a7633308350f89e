"""The radars and the ground that crevasse models are made for."""

from yeti_core.errors import YetiError
from yeti_core.records import RadarSettings

# The speed of radar waves in firn of relative permittivity 2.1.
FIRN_M_PER_NS = 0.207
# Farther apart than this, scans alias the limbs.
MAX_SPACING_M = 0.16

_FREQUENCIES_MHZ = (200, 900)
# Snow pulls an antenna off its nominal frequency.
_MEASURED_SLACK = 1.5
_MIN_WINDOW_NS = 40
_FULL_WINDOW_NS = 100
_MIN_SAMPLES_PER_PERIOD = 2.5
_MAX_SAMPLES = 65_536
# What the direct wave and the wait before it usually take of the window.
_LEAD_IN_NS = 8


def check_radar(radar: RadarSettings, measured_mhz: float | None = None) -> list[str]:
    """Refuse a radar that a crevasse model cannot judge. Returns notes on one that it can."""
    low, high = _FREQUENCIES_MHZ
    mhz, slack = (measured_mhz, _MEASURED_SLACK) if measured_mhz else (radar.frequency_mhz, 1)
    needs = "a crevasse model needs"
    if mhz is not None and not low / slack <= mhz <= high * slack:
        verb = "pulse measures" if measured_mhz else "antenna is"
        raise YetiError(f"the {verb} {mhz:.0f} MHz, and {needs} {low} to {high} MHz")
    if not radar.window_ns >= _MIN_WINDOW_NS - 1e-3:
        raise YetiError(
            f"the window is {radar.window_ns:g} ns, and {needs} {_MIN_WINDOW_NS} or more"
        )
    if radar.samples > _MAX_SAMPLES:
        raise YetiError(f"a scan has {radar.samples} samples, and the limit is {_MAX_SAMPLES}")
    coarsest_ns = 1000 / (mhz or low) / _MIN_SAMPLES_PER_PERIOD
    if radar.interval_ns > coarsest_ns:
        raise YetiError(
            f"samples are {radar.interval_ns:.3g} ns apart, and at {mhz or low:.0f} MHz "
            f"{needs} {coarsest_ns:.3g} ns or less"
        )
    if radar.window_ns >= _FULL_WINDOW_NS:
        return []
    seen = f"it sees {range_m(radar):.1f} m into firn"
    return [
        f"a {radar.window_ns:.0f} ns window shortens the warning and misses many crevasses: {seen}"
    ]


def range_m(radar: RadarSettings) -> float:
    """How far from the antenna an echo can come."""
    return (radar.window_ns - _LEAD_IN_NS) * FIRN_M_PER_NS / 2
