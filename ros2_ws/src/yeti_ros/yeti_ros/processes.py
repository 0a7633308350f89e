"""Runs a plan without `ros2 launch`. A node that dies takes no other with it."""

import os
import signal
import subprocess
from contextlib import suppress

from yeti_ros.plan import Plan

_GRACE_S = 3.0


class Processes:
    def __init__(self) -> None:
        self._running: dict[str, subprocess.Popen[bytes]] = {}

    def start(self, plan: Plan) -> None:
        # Their own sessions keep the terminal's Ctrl-C from them, so that `close` sets the order.
        for node, command in plan.commands.items():
            self._running[node] = subprocess.Popen(
                command,
                env=os.environ | plan.environment,
                stdin=subprocess.DEVNULL,
                start_new_session=True,
            )

    def deaths(self) -> list[str]:
        """One line for each node that has ended since the last call."""
        dead = [node for node, process in self._running.items() if process.poll() is not None]
        return [f"the {node} {_fate(self._running.pop(node).returncode)}" for node in dead]

    def close(self) -> None:
        """The simulator goes last, since the drivers still have to stop its devices."""
        simulator = self._running.pop("simulator", None)
        _end(list(self._running.values()))
        _end([simulator] if simulator else [])


def _fate(code: int) -> str:
    return f"died ({signal.strsignal(-code)})" if code < 0 else f"exited with status {code}"


def _end(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_GRACE_S)
        process.kill()
        process.wait()
