"""The graph's state, as the operator reads it."""

from rich.console import Console
from yeti_msgs.msg import SupervisorState

from yeti_ros.remote import Remote


def plain_console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, highlight=False, markup=False, soft_wrap=True)


def describe_state(state: SupervisorState) -> str:
    headline = f"{state.state}: {state.reason}" if state.reason else str(state.state)
    blockers = [each for each in state.blockers if each != state.reason]
    return f"{headline} ({'; '.join(blockers)})" if blockers else headline


def describe_health(remote: Remote) -> list[str]:
    return [f"{name}: {health.message}" for name, health in sorted(remote.health.items())]


class Narrator:
    """Prints the supervisor's state whenever it changes."""

    def __init__(self, remote: Remote, console: Console) -> None:
        self._remote, self._console = remote, console
        self._said = ""

    def update(self) -> None:
        state = self._remote.state
        if state and (words := describe_state(state)) != self._said:
            self._said = words
            self._console.print(words)
