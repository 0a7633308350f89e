import pytest

from yeti_core.guidance.geodesy import Waypoint, pose_at
from yeti_core.guidance.localizer import Location
from yeti_core.guidance.mission import Mission
from yeti_core.guidance.orders import Action, Order
from yeti_core.guidance.route import Route
from yeti_core.records import CREVASSE, Hazard

WAYPOINTS = (Waypoint(-78, 168), Waypoint(-77.999, 168), Waypoint(-77.998, 168))


def at(north_m):
    return Location(0, north_m - 1.6, north_m + 0.4, 1, pose_at(WAYPOINTS[0], north_m * 1j))


@pytest.fixture
def mission():
    return Mission(Route(WAYPOINTS))


def test_each_arm_sends_the_rest_of_the_route_once(mission):
    assert mission.permit(armed=False) is None
    assert mission.permit(armed=True).waypoints == WAYPOINTS
    assert mission.permit(armed=True) is mission.locate(at(150)) is None
    mission.permit(armed=False)
    assert mission.permit(armed=True).waypoints == WAYPOINTS[1:]


def test_a_hazard_is_answered_once_with_its_distance_from_the_wheels(mission):
    mission.locate(at(20))
    order = mission.answer(Hazard(CREVASSE, alarm_scan=7, edge_m=26.4))
    assert order == Order(Action.STOP, "crevasse 6.0 m ahead of the front wheels")
    assert mission.answer(Hazard(CREVASSE, alarm_scan=7, edge_m=26.0)) is None


def test_a_finished_route_is_not_driven_again(mission):
    assert mission.locate(at(230)).action is Action.STOP
    assert mission.permit(armed=True).action is Action.STOP
