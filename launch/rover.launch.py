"""Every node, on the rover's own devices. The same as `yeti run`."""

from launch import LaunchDescription

from yeti_ros.launching import describe


def generate_launch_description() -> LaunchDescription:
    return describe(simulated=False)
