import pytest
from hypothesis import given
from hypothesis import strategies as st

from yeti_core.devices.roboteq import parse_reply
from yeti_core.errors import YetiError


def test_a_reply_gives_its_values():
    assert parse_reply("C=-12:34") == ("C", [-12, 34])


@pytest.mark.parametrize("line", ["+", "", "?C_?V", "C=12", "C=12:", "C=1:2:3", "FF=x", "T=20"])
def test_anything_else_is_skipped(line):
    assert parse_reply(line) is None


def test_a_rejection_is_an_error():
    with pytest.raises(YetiError, match="rejected"):
        parse_reply("-")


@given((st.text() | st.text("CVF=-:019")).filter(lambda line: line != "-"))
def test_noise_never_gives_a_reply_of_the_wrong_shape(line):
    reply = parse_reply(line)
    assert reply is None or len(reply[1]) == {"C": 2, "V": 3, "FF": 1, "RWD": 1}[reply[0]]
