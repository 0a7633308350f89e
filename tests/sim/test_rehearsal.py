import subprocess
import sys

# In a process of its own, since other tests will have loaded the compiled code in this one.
PROGRAM = """
import gc
import numpy as np
from numba.core.dispatcher import Dispatcher
from yeti_core.detect.detector import Detector
from yeti_core.detect.model import load_model
from yeti_core.records import AntennaPose, RadarSettings, Scan
from yeti_core.sim.ground import Crevasse, Ground
from yeti_core.sim.radar import Radar
from yeti_core.sim.rehearsal import rehearse

def compiled():
    dispatchers = (each for each in gc.get_objects() if isinstance(each, Dispatcher))
    return {(each.__name__, str(types)) for each in dispatchers for types in each.signatures}

rehearse(model := load_model())
before = compiled()
settings = RadarSettings(512, 0.2, 500.0)
radar = Radar(Ground(5, (Crevasse(30.0, 0.0, 40.0, 4.0, 1.0),)), settings)
detector, kinds = Detector(model), set()
for number, x_m in enumerate(np.arange(0, 70, 0.0335).tolist()):
    scan = Scan(number, radar.scan(x_m, 0.0), settings, x_m, AntennaPose(-78.0, 168.0, 90.0))
    kinds.add(detector.update(scan).kind)
assert "crevasse" in kinds
assert compiled() == before, compiled() - before
"""


def test_nothing_is_left_to_compile_on_a_live_scan():
    command = [sys.executable, "-c", PROGRAM]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr
