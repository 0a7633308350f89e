import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from yeti_core.errors import YetiError
from yeti_core.guidance.geodesy import Waypoint
from yeti_core.guidance.route_file import read_route


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "route.csv").write_bytes(content)
        return read_route(tmp_path / "route.csv").remaining

    return read


@pytest.mark.parametrize(
    "content",
    [
        b"lat,lon\n-78.5,168.25\n-78,168",
        b"\xef\xbb\xbfLatitude, Longitude\r\n-78.5, 168.25\r\n\r\n-78,168\r\n,\r\n",
        b"Day 3\nname;LON;LAT\nd\xe9p\xf4t;168,25;-78,5\nend;168;-78\n",
        b'"lat","lon"\r"-78,5","168,25"\r# the depot\r-78,168\r',
        b"lat\tlon\n-78.5\t168.25\n-78\t168\n",
    ],
)
def test_the_same_route_however_it_was_saved(read, content):
    assert read(content) == (Waypoint(-78.5, 168.25), Waypoint(-78, 168))


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "no header names the columns lat, lon"),
        (b"-78,168\n-79,168\n", "no header names the columns lat, lon"),
        ("lat,lon\n-78,168\n-79,168\n".encode("utf-16"), "UTF-8"),
        (b"lat,lon\n-78,168\n-78,168\n", "two different waypoints"),
        (b"lat,lon\n-78,168\n168,-78\n", "line 3: latitude 168, longitude -78 is not on the globe"),
        (b"lat,lon\n-78,5,168,25\n", "line 2: there are more columns than headings"),
        (b"lat,lon\n78 S,168\n", "line 2: lat is '78 S', not a number"),
        (b"lat,lon\n#REF!,168\n", "line 2: lat is '#REF!', not a number"),
        (b"lat,lon\n-78\n", "line 2: lon is '', not a number"),
    ],
)
def test_a_bad_route_names_its_cause(read, content, complaint):
    with pytest.raises(YetiError, match=f"route.csv: .*{complaint}"):
        read(content)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | st.text('0123456789-.,;"\n\0').map(lambda rows: f"lat,lon\n{rows}".encode()))
def test_any_file_is_a_route_or_a_refusal(read, content):
    try:
        waypoints = read(content)
    except YetiError:
        return
    assert len(waypoints) >= 2
