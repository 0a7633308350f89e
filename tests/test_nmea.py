import pynmea2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yeti_core.nmea import format_gga, parse_gga
from yeti_core.records import Fix

FIELDS = "210000.00,7803.000000,S,16824.000000,E,1,12,0.8,52.0,M,-53.0,M,,"


def sentence(fields):
    return str(pynmea2.GGA("GP", "GGA", fields.split(",")))


def test_a_fix_is_read():
    assert parse_gga(sentence(FIELDS) + "\r\n") == Fix(-78.05, 168.4, 52.0, 1, 0.8)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (",E,1,", ",E,0,"),
        (",E,1,", ",E,6,"),
        ("7803.000000,S", ","),
        (",S,", ",X,"),
        ("7803.0", "7863.0"),
        ("7803.0", "9103.0"),
        ("7803.000000", "nan"),
        ("52.0", "12x"),
    ],
)
def test_a_doubtful_field_gives_no_fix(good, bad):
    assert parse_gga(sentence(FIELDS.replace(good, bad))) is None


def test_a_cut_sentence_gives_no_fix():
    whole = sentence(FIELDS)
    assert not any(parse_gga(whole[:length]) for length in range(len(whole)))


@given(st.floats(-90, 90), st.floats(-180, 180), st.floats(0, 2e5))
def test_what_is_written_reads_back(lat, lon, utc_s):
    fix = parse_gga(format_gga(Fix(lat, lon), utc_s))
    assert (fix.lat, fix.lon) == pytest.approx((lat, lon), abs=1e-7)


@given(st.text() | st.text("$PUBXASHRGNT,*0123456789.", max_size=20))
def test_any_text_is_survived(text):
    assert parse_gga(text) is None


def test_real_receivers_logs(shared_data):
    def count(name):
        lines = (shared_data / "instruments" / name).read_text(errors="replace").splitlines()
        return sum(parse_gga(line) is not None for line in lines)

    assert [count(name) for name in ("mtk-3301.log", "nmea-rtk.log")] == [4, 122]
