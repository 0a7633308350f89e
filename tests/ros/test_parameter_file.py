import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from yeti_core.errors import YetiError
from yeti_ros.parameter_file import read_parameter_file

FILE = "navigator:\n  ros__parameters:\n    cruise_mps: 1e0  # slow\n"


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "rover.yaml").write_bytes(content)
        return read_parameter_file(tmp_path / "rover.yaml")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_same_values_however_it_was_saved(read, encoding):
    content = f"/{FILE}".replace("\n", "\r\n").encode(encoding)
    assert read(content) == {"navigator.cruise_mps": "1e0"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "sets no parameters"),
        (FILE + FILE, "line 6: navigator.cruise_mps is set twice"),
        (FILE.replace("__", "_"), "expected ros__parameters under navigator, not ros_parameters"),
        (FILE.replace("  ", "\t", 1), r"line 2: found character '\\t'"),
        (FILE.replace(": 1e0", ":1"), "line 3: expected `name: value`"),
        (FILE.replace("1e0", "[1]"), "line 3: navigator.cruise_mps takes a single value"),
        (FILE.replace("slow", "5°"), "not a text file in UTF-8"),
    ],
)
def test_a_bad_file_names_its_cause(read, text, complaint):
    with pytest.raises(YetiError, match=f"rover.yaml: .*{complaint}"):
        read(text.encode("latin-1"))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, len(FILE)), st.binary() | st.text(":-[]{}&*!?|\n a").map(str.encode))
def test_any_damage_gives_text_values_or_a_refusal(read, place, damage):
    try:
        values = read(FILE.encode()[:place] + damage + FILE.encode()[place:])
    except YetiError:
        return
    assert {type(value) for value in values.values()} == {str}
