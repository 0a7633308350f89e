"""What an operator does from a second terminal."""

from contextlib import closing

from yeti_cli.rover.words import Narrator, describe_health, describe_state, plain_console
from yeti_core.safety.faults import State
from yeti_ros.interrupt import Interrupt
from yeti_ros.remote import Remote

# Long enough for every node's diagnostics, and for the supervisor to hear a new heartbeat.
_LISTEN_S = 1.5


def status(*, simulated: bool) -> None:
    with closing(Remote(simulated=simulated)) as remote:
        remote.require_state()
        remote.wait(_LISTEN_S)
        print(describe_state(remote.require_state()), *describe_health(remote), sep="\n  ")


def reset(*, simulated: bool) -> None:
    with closing(Remote(simulated=simulated)) as remote:
        remote.reset()
    print("ready: the rover stays still until it is armed")


def kill(*, simulated: bool) -> None:
    with closing(Remote(simulated=simulated)) as remote:
        remote.kill()
    print("killed: the rover stays still until it is reset and armed")


def arm(*, simulated: bool) -> None:
    with closing(Remote(simulated=simulated)) as remote:
        remote.start_heartbeat()
        remote.require_state()
        remote.wait(_LISTEN_S, lambda: not remote.require_state().blockers)
        remote.arm()
        interrupt, narrator = Interrupt(), Narrator(remote, plain_console())
        print("Ctrl-C stops the rover.", flush=True)
        while not interrupt:
            remote.wait(0.1)
            narrator.update()
        # Waiting for the heartbeat to time out would let the rover run on for a second.
        if remote.require_state().state == State.ARMED.label:
            remote.kill()
        narrator.update()
