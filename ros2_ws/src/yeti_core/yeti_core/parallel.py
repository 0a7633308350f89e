"""Long jobs: a progress bar on a terminal, and every core."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track
from threadpoolctl import threadpool_limits

Job = TypeVar("Job")
Result = TypeVar("Result")


def progress(items: Iterable[Job], title: str, total: int | None = None) -> Iterable[Job]:
    """The items, with a bar on standard error that goes away when they end."""
    console = Console(stderr=True)
    if not console.is_terminal:
        return items
    return track(items, title, total, console=console, transient=True)


def on_all_cores(work: Callable[[Job], Result], jobs: Sequence[Job], title: str) -> list[Result]:
    """The results, in the jobs' order."""
    workers = min(len(jobs), os.cpu_count() or 1)
    with multiprocessing.get_context("spawn").Pool(workers, _start_worker, (work,)) as pool:
        return list(progress(pool.imap(work, jobs), title, len(jobs)))


def _start_worker(_work: object) -> None:
    # Unpickling the work has loaded its libraries, and the limit reaches only those loaded.
    threadpool_limits(1)
    # Ctrl-C reaches the whole process group. The parent hears it and ends the pool.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
