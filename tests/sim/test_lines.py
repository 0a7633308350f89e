import numpy as np
import pytest

from yeti_core.sim.ground import Crevasse, Ground
from yeti_core.sim.lines import ROVER_RADAR, random_line, survey
from yeti_core.sim.radar import Antenna


def traces(line):
    return np.array(list(line.recording.traces()))


def test_a_seed_fixes_a_line():
    first, again, other = (traces(random_line(s, crevasses=0, clear_m=6)) for s in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first[:20], other[:20])


def test_the_label_lies_on_a_quiet_void_stretched_by_the_angle():
    ground = Ground(0, (Crevasse(20, 0, 60, width_m=4, bridge_m=1),))
    line = survey("a", ground, ROVER_RADAR, Antenna(noise_db=-40), np.arange(0, 40, 0.1))
    (label,) = line.labels
    assert label.crossing_deg == 30
    assert (label.first_scan, label.last_scan) == pytest.approx((160, 240), abs=1)
    deep = traces(line)[:, 300:].std(axis=1)
    assert deep[190:210].max() < deep[:20].min() / 4


def test_lines_span_the_fields_range():
    labels = [label for seed in range(150) for label in random_line(seed, crevasses=2).labels]
    assert max(label.width_m for label in labels) > 12
    assert max(label.depth_m for label in labels) > 9
    assert min(label.crossing_deg for label in labels) < 11
