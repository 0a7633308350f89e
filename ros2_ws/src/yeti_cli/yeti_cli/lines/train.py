"""`yeti train`."""

from collections.abc import Sequence
from pathlib import Path

from yeti_cli.lines.evaluate import in_words
from yeti_cli.lines.inputs import check_output, open_lines
from yeti_core.detect.model import load_model, save_model
from yeti_core.detect.site import train_site
from yeti_core.files.labels import read_labels
from yeti_core.files.lines import label_lines


def train_files(paths: Sequence[Path], target: str, labels: Path, output: Path) -> None:
    check_output(output, [*paths, labels])
    base = load_model()
    table = read_labels(labels)
    site = train_site(label_lines(open_lines(paths, base), table), base)
    save_model(site.model, output)
    print(f"Wrote the {target} model {output}.")
    if site.held_out is None:
        print(
            "One line leaves nothing to hold out: check the model with `yeti evaluate` on others."
        )
    else:
        print(f"On lines held out of training, it {in_words(site.held_out)}.")
    print(f"On the same lines, the shipped model {in_words(site.before)}.")
