import csv
import json
import math
import shutil

import pytest
from matplotlib.image import imread


@pytest.fixture(scope="module")
def folder(yeti, tmp_path_factory):
    folder = tmp_path_factory.mktemp("día 3") / "lines"
    assert yeti("simulate", folder, "--lines", 3, "--seed", 2).returncode == 0
    return folder


@pytest.fixture(scope="module")
def files(folder):
    return sorted(folder.glob("*.DZT"))


def output(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_detect_agrees_with_info_and_with_its_scores(yeti, files, tmp_path):
    formula = shutil.copy(files[0], tmp_path / "=cmd.DZT")
    first, *_ = output(yeti("detect", files[0], formula, "--json", "--scores", tmp_path / "s.csv"))
    facts = output(yeti("info", files[0], "--json"))
    assert (facts["samples"], facts["window_ns"], facts["channels"]) == (512, 120, 1)
    assert (first["file"], first["scans"]) == (files[0].name, facts["scans"])
    (hazard,) = first["hazards"]
    assert {"depth_m", "width_m", "crossing_deg", "lat", "lon", "width_class"} <= set(hazard)
    assert hazard["alarm_scan"] < hazard["first_scan"] <= hazard["last_scan"]

    rows = list(csv.DictReader((tmp_path / "s.csv").read_text().splitlines()))
    assert [int(row["scan"]) for row in rows] == [*range(facts["scans"])] * 2
    assert [row["kind"] for row in rows].index("crevasse") == hazard["alarm_scan"]
    assert all(math.isfinite(float(row["score"])) for row in rows)
    assert rows[-1]["file"] == "./=cmd.DZT"


def test_a_site_model_is_trained_from_bare_labels_and_evaluated(yeti, folder, files, tmp_path):
    rows = (folder / "labels.csv").read_text().splitlines()
    (tmp_path / "bare.csv").write_text("\n".join(";".join(row.split(",")[:4]) for row in rows))
    model = tmp_path / "site.npz"
    trained = yeti(
        "train", "--target", "crevasse", "--labels", tmp_path / "bare.csv", "-o", model, *files[:2]
    )
    assert "held out of training, it found 2 of 2" in trained.stdout, trained.stderr
    truth = "--labels", folder / "labels.csv", "--distances", folder / "true_distance_m.npz"
    figures = output(yeti("evaluate", *files, *truth, "--model", model, "--json"))
    assert (figures["crevasses"], figures["found"], figures["false_stops"]) == (3, 3, [])
    assert "found 3 of 3 crevasses" in yeti("evaluate", *files, *truth).stdout


def test_plot_draws_the_alarm(yeti, files, tmp_path):
    assert yeti("plot", files[0], "-o", tmp_path / "a.png").returncode == 0
    picture = imread(tmp_path / "a.png")[100:400]
    red = (picture[..., 0] > 0.8) & (picture[..., 1] < 0.3)
    assert red.all(axis=0).any()


def test_a_line_of_no_scans_is_not_refused(yeti, files, tmp_path):
    (tmp_path / "a.dzt").write_bytes(files[0].read_bytes()[:1024])
    (result,) = output(yeti("detect", tmp_path / "a.dzt", "--json"))
    assert (result["scans"], result["hazards"]) == (0, [])


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("info gone.DZT", "gone.DZT: No such file"),
        ("detect labels.csv", "not a DZT file"),
        ("detect line2.DZT --model labels.csv", "not a usable yeti model"),
        ("detect --scores line2.DZT line3.DZT", "not overwritten"),
        ("train --target crevasse --labels labels.csv -o labels.csv line2.DZT", "also an input"),
        ("evaluate line2.DZT --labels labels.csv --distances labels.csv", "not a NumPy archive"),
        ("plot line2.DZT -o a.doc", "must end in .png"),
        ("simulate .", "not empty"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(yeti, folder, command, cause):
    before = {path: path.stat().st_mtime_ns for path in folder.iterdir()}
    result = yeti(*command.split(), cwd=folder)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert cause in line
    assert {path: path.stat().st_mtime_ns for path in folder.iterdir()} == before


def test_real_files(yeti, shared_data):
    dune = yeti("detect", shared_data / "instruments" / "FILE____032.DZT", "--json")
    assert output(dune)[0]["scans"] == 1040
    assert "48 ns window shortens the warning" in dune.stderr
    wall = yeti("detect", next((shared_data / "walls").rglob("*.DZT")))
    assert wall.returncode == 1
    assert "1600 MHz" in wall.stderr
