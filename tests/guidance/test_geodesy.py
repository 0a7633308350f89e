import pytest
from hypothesis import given
from hypothesis import strategies as st

from yeti_core.errors import YetiError
from yeti_core.guidance.geodesy import Waypoint, offset_m, pose_at


def test_east_is_real_and_north_is_imaginary():
    # At the equator a degree is 111,319 m of longitude and 110,574 m of latitude.
    assert offset_m(Waypoint(0, 0), Waypoint(0, 0.001)) == pytest.approx(111.319, abs=1e-3)
    assert offset_m(Waypoint(0, 0), Waypoint(0.001, 0)) == pytest.approx(110.574j, abs=1e-3)


def test_going_south_over_the_pole_ends_heading_north():
    pose = pose_at(Waypoint(-89.9999, 10), -30j, -1j)
    assert pose.lon == pytest.approx(-170)
    assert (pose.course_deg + 1) % 360 == pytest.approx(1)


@given(
    st.builds(Waypoint, st.floats(-89.99999, 89.99999), st.floats(-180, 180)),
    st.complex_numbers(max_magnitude=20_000),
)
def test_a_point_survives_the_round_trip_anywhere(origin, point_m):
    assert offset_m(origin, pose_at(origin, point_m)) == pytest.approx(point_m, abs=1e-3)


@pytest.mark.parametrize("place", [(168.4, -78), (0, 181), (float("nan"), 0)])
def test_a_waypoint_is_on_the_globe(place):
    with pytest.raises(YetiError, match="not on the globe"):
        Waypoint(*place)
