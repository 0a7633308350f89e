"""Runs a plan under `ros2 launch`."""

import atexit
import shlex
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, LogInfo, OpaqueFunction

from yeti_ros.plan import make_plan
from yeti_ros.remote import Remote
from yeti_ros.settings import SHORTHANDS, read_assignments


def describe(*, simulated: bool) -> LaunchDescription:
    shorthands = ("route", "model") if simulated else tuple(SHORTHANDS)
    arguments = {
        "config": "A parameter file, in place of crevasse.yaml.",
        "set": "NODE.PARAMETER=VALUE, as many as you like, with spaces between them.",
    } | {name: f"Sets {SHORTHANDS[name]}." for name in shorthands}

    def start(context: LaunchContext) -> list[Action]:
        given = context.launch_configurations
        overrides = read_assignments(shlex.split(given["set"]))
        overrides |= {SHORTHANDS[name]: given[name] for name in shorthands if given[name]}
        folder = TemporaryDirectory(prefix="yeti-")
        atexit.register(folder.cleanup)
        config = Path(given["config"]) if given["config"] else None
        plan = make_plan(config, overrides, Path(folder.name), simulated=simulated)
        with closing(Remote(simulated=simulated)) as remote:
            atexit.register(remote.claim_domain().close)
        return [LogInfo(msg=note) for note in plan.notes] + [
            ExecuteProcess(cmd=command, name=node, additional_env=plan.environment, output="screen")
            for node, command in plan.commands.items()
        ]

    declarations = [
        DeclareLaunchArgument(name, default_value="", description=words)
        for name, words in arguments.items()
    ]
    return LaunchDescription([*declarations, OpaqueFunction(function=start)])
