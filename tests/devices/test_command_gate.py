import math

import pytest

from yeti_core.devices.command_gate import CommandGate
from yeti_core.motion import STILL, Velocity

GO = Velocity(1.0, 0.0)


@pytest.fixture
def gate():
    gate = CommandGate(timeout_s=0.2)
    gate.command(STILL, 0.0, 0.0)
    gate.command(GO, 0.1, 0.1)
    assert gate.velocity(0.2) == GO
    return gate


def test_it_starts_shut():
    gate = CommandGate(timeout_s=0.2)
    gate.command(GO, 0.0, 0.0)
    assert gate.velocity(0.0) == STILL


def test_silence_shuts_it(gate):
    assert gate.velocity(0.31) == STILL
    assert gate.fault == "commands stopped arriving"


def test_after_a_gap_that_nobody_saw_only_a_stop_opens_it(gate):
    gate.command(GO, 1.0, 1.0)
    assert gate.velocity(1.0) == STILL
    gate.command(STILL, 1.1, 1.1)
    gate.command(GO, 1.2, 1.2)
    assert gate.velocity(1.2) == GO


def test_an_old_command_is_no_command(gate):
    gate.command(GO, at_s=0.0, now_s=0.29)
    assert gate.velocity(0.31) == STILL


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_only_numbers_pass(gate, bad):
    gate.command(Velocity(bad, 0.0), 0.2, 0.2)
    assert gate.velocity(0.2) == STILL
