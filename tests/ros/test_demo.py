import json

import pytest


@pytest.mark.usefixtures("domain")
def test_the_demo_stops_short_of_the_crevasse_and_says_why(yeti):
    result = yeti("demo", "--headless", "--json")
    assert result.returncode == 0, result.stderr
    outcome = json.loads(result.stdout)
    assert list(outcome) == ["stopped", "reason", "travelled_m", "clearance_m"]
    assert (outcome["stopped"], outcome["reason"]) == (True, "crevasse"), result.stderr
    assert outcome["travelled_m"] > 12
    assert 0 < outcome["clearance_m"] < 12
    assert "m ahead of the front wheels" in result.stderr


@pytest.mark.usefixtures("domain")
def test_the_demo_fails_when_a_wheel_reaches_the_crevasse(yeti, tmp_path):
    # Inside the start zone, before the detector has seen enough ground.
    (route := tmp_path / "short.csv").write_text("lat,lon\n-78,168\n-78.00003,168\n")
    scene = ("--set", "simulator.crevasse_at_m=4", "--set", "simulator.crossing_deg=90")
    result = yeti("demo", "--headless", "--json", "--route", route, *scene)
    assert result.returncode == 1
    assert json.loads(result.stdout)["clearance_m"] < 0
    assert "a front wheel went over the edge" in result.stderr
