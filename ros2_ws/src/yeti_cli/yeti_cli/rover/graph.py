"""Starts the nodes, and ends them all however the command ends."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from yeti_cli.rover.words import Narrator, plain_console
from yeti_ros.interrupt import Interrupt
from yeti_ros.plan import make_plan
from yeti_ros.processes import Processes
from yeti_ros.remote import Remote
from yeti_ros.settings import SHORTHANDS, read_assignments


@dataclass(frozen=True)
class Graph:
    remote: Remote
    processes: Processes
    interrupt: Interrupt

    def ticks(self) -> Iterator[None]:
        """Ten a second until Ctrl-C. A node's death is reported, and the rest run on."""
        while not self.interrupt:
            self.remote.wait(0.1)
            for death in self.processes.deaths():
                print(f"yeti: {death}", file=sys.stderr)
            yield


@contextmanager
def started(
    config: Path | None, assignments: list[str] | None, *, simulated: bool, **shorthands: str | None
) -> Iterator[Graph]:
    overrides = read_assignments(assignments or ())
    overrides |= {SHORTHANDS[name]: value for name, value in shorthands.items() if value}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="yeti-")))
        plan = make_plan(config, overrides, folder, simulated=simulated)
        for note in plan.notes:
            print(f"yeti: {note}", file=sys.stderr)
        remote = stack.enter_context(closing(Remote(simulated=simulated)))
        stack.enter_context(remote.claim_domain())
        graph = Graph(remote, stack.enter_context(closing(Processes())), Interrupt())
        graph.processes.start(plan)
        yield graph


def serve(
    config: Path | None, assignments: list[str] | None, *, simulated: bool, **shorthands: str | None
) -> None:
    with started(config, assignments, simulated=simulated, **shorthands) as graph:
        flag = " --sim" if simulated else ""
        print(
            f"Running in ROS domain {graph.remote.domain} until Ctrl-C. "
            f"To drive, run `yeti reset{flag}` and `yeti arm{flag}` in another terminal.",
            flush=True,
        )
        narrator = Narrator(graph.remote, plain_console())
        for _ in graph.ticks():
            narrator.update()
