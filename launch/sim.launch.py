"""Every node, on a simulated rover. The same as `yeti sim`."""

from launch import LaunchDescription

from yeti_ros.launching import describe


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=True)
