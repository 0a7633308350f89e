"""Every topic and service, with its type and quality of service."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, cast

from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Twist, TwistStamped
from nav_msgs.msg import Odometry
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import NavSatFix
from std_msgs.msg import Bool, Empty
from yeti_msgs import msg

# Of the streams that run on a timer and whose silence stops the rover.
PERIOD_S = 0.04


@dataclass(frozen=True)
class Topic:
    """Publishers are reliable, which suits any subscriber, and keep only the last `depth`."""

    name: str
    type: type
    depth: int = 10
    # Late subscribers get what they missed.
    latched: bool = False
    # Sensor drivers often publish best effort, which a reliable subscriber would never hear.
    sensor: bool = False

    def publisher(self, node: Node) -> Callable[[Any], None]:
        publisher = node.create_publisher(self.type, self.name, self._qos(reliable=True))
        return cast(Callable[[Any], None], publisher.publish)

    def subscribe(self, node: Node, callback: Callable[[Any], object]) -> None:
        node.create_subscription(
            self.type, self.name, callback, self._qos(reliable=not self.sensor)
        )

    def _qos(self, *, reliable: bool) -> QoSProfile:
        return QoSProfile(
            depth=self.depth,
            reliability=ReliabilityPolicy["RELIABLE" if reliable else "BEST_EFFORT"],
            durability=DurabilityPolicy["TRANSIENT_LOCAL" if self.latched else "VOLATILE"],
        )


SCAN = Topic("/gpr/scan", msg.AScan, depth=40, sensor=True)
FIX = Topic("/gps/fix", NavSatFix, sensor=True)
BASE = Topic("/base/state", msg.BaseState)
ODOMETRY = Topic("/odom", Odometry)
LOCATION = Topic("/localizer/location", msg.Location, depth=1)
VERDICT = Topic("/detector/verdict", msg.Verdict, depth=40)
HAZARDS = Topic("/hazards", msg.Hazard, depth=100, latched=True)
NAV_COMMAND = Topic("/nav/command", msg.NavCommand, latched=True)
MISSION_HEARTBEAT = Topic("/mission/heartbeat", Empty, depth=1)
NAV_CMD_VEL = Topic("/nav/cmd_vel", TwistStamped, depth=1)
OPERATOR_HEARTBEAT = Topic("/operator/heartbeat", Empty, depth=1, sensor=True)
KILL = Topic("/kill", Bool)
STATE = Topic("/supervisor/state", msg.SupervisorState)
CMD_VEL = Topic("/cmd_vel", TwistStamped, depth=1)
PLAIN_CMD_VEL = replace(CMD_VEL, type=Twist)
DIAGNOSTICS = Topic("/diagnostics", DiagnosticArray, depth=20)
TRUTH = Topic("/sim/truth", msg.SimTruth)

RESET = "/supervisor/reset"
ARM = "/supervisor/arm"
