import numpy as np
import pytest

from yeti_core.detect.track import ahead, place
from yeti_core.files.recording import Recording
from yeti_core.records import AntennaPose, Fix, RadarSettings


def placed(metres_by_second, start=AntennaPose(-78, 179.9995, 90), scans=400):  # noqa: B008
    fixes = {10 * second: Fix(*ahead(start, m)) for second, m in metres_by_second.items()}
    traces = [np.zeros(8, np.float32)] * scans
    radar = RadarSettings(8, 1, None)
    return list(place(Recording("a", radar, scans, lambda: iter(traces), 1, 10, None, fixes)))


@pytest.mark.parametrize("start", [AntennaPose(-78, 179.9995, 90), AntennaPose(-89.9998, 0, 180)])
def test_distance_follows_the_fixes_across_180_and_the_pole(start):
    scans = placed({second: 1.5 * second for second in range(40)}, start)
    assert scans[9].distance_m is None
    assert scans[399].distance_m - scans[99].distance_m == pytest.approx(45, abs=0.01)
    assert (scans[395].pose.lat, scans[395].pose.lon) == pytest.approx(
        ahead(start, 59.25), abs=1e-5
    )


def test_later_fixes_move_no_earlier_scan():
    steady = {second: 1.5 * second for second in range(40)}
    first, second = placed(steady), placed(steady | {20: 99})
    assert [s.distance_m for s in first[:200]] == [s.distance_m for s in second[:200]]


def test_noise_at_rest_adds_little_distance():
    scans = placed({second: 0.1 * (second % 2) + 0.001 * second for second in range(40)})
    assert scans[399].distance_m - scans[120].distance_m < 0.4


def test_ground_is_unplaced_once_the_fixes_stop():
    scans = placed({second: second for second in range(10)})
    assert scans[140].distance_m is not None
    assert (scans[141].distance_m, scans[141].pose) == (None, None)
