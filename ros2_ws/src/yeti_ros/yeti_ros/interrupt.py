"""Ctrl-C as a flag, so that it can never cut a shutdown short."""

import signal


class Interrupt:
    def __init__(self) -> None:
        self._raised = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, self._raise)

    def __bool__(self) -> bool:
        return self._raised

    def _raise(self, *_: object) -> None:
        self._raised = True
