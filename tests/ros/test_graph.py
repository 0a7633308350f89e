"""One simulated rover on real DDS, stopped in every way that it can recover from."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from std_msgs.msg import Bool
from yeti_msgs.msg import Hazard, NavCommand, Verdict

from yeti_core.errors import YetiError
from yeti_ros import topics
from yeti_ros.settings import NODES
from yeti_ros.stamps import header_at


@pytest.fixture(scope="module")
def graph(start):
    with start("sim", "--set", "simulator.crevasse_at_m=5000") as graph:
        yield graph


def test_it_boots_stopped_and_a_reset_alone_does_not_move_it(graph):
    graph.until(lambda: not graph.state.blockers)
    assert (graph.state.cause, graph.speed_mps) == ("boot", 0)
    with pytest.raises(YetiError, match="before a reset"):
        graph.remote.arm()
    graph.until(lambda: graph.accepts(graph.remote.reset))
    assert not graph.remote.wait(1, lambda: graph.speed_mps)
    assert graph.latest("TRUTH").travelled_m == 0


def test_the_documented_topics_flow_and_only_the_supervisor_commands_the_motors(graph):
    for topic in (topics.SCAN, topics.FIX, topics.ODOMETRY, topics.VERDICT, topics.NAV_COMMAND):
        graph.remote.follow(topic)
    graph.drive(until=lambda: graph.latest("ODOMETRY").pose.pose.position.x > 0.1)
    scan = graph.latest("SCAN")
    assert (len(scan.samples), scan.interval_ns, scan.frequency_mhz) == (480, 0.25, 400)
    assert graph.latest("FIX").latitude == pytest.approx(-78, abs=1e-3)
    graph.until(lambda: graph.latest("VERDICT").distance_m)
    assert len(graph.latest("NAV_COMMAND").waypoints) == 3
    publishers = graph.remote.node.get_publishers_info_by_topic("/cmd_vel")
    assert [each.node_name for each in publishers] == ["supervisor"]
    graph.until(lambda: graph.remote.health.keys() == NODES.keys())


def test_a_kill_latches_and_false_does_not_release_it(graph):
    switch = graph.remote.node.create_publisher(Bool, "/kill", 10)
    graph.until(switch.get_subscription_count)
    graph.drive()
    switch.publish(Bool(data=True))
    graph.until(lambda: graph.state.state == "killed")
    graph.until_still()
    switch.publish(Bool(data=False))
    assert not graph.remote.wait(1, lambda: graph.speed_mps or graph.state.state != "killed")


@pytest.mark.parametrize("node", [node for node in NODES if node != "simulator"])
def test_a_frozen_node_stops_the_rover_and_thawing_it_does_not_restart_it(graph, node):
    graph.drive(until=lambda: graph.latest("TRUTH").speed_mps > 0)
    pid = graph.nodes[node]
    os.kill(pid, signal.SIGSTOP)
    try:
        graph.until_still()
    finally:
        os.kill(pid, signal.SIGCONT)
    graph.until(lambda: graph.state.state == "fault" and not graph.state.blockers)
    assert not graph.remote.wait(0.5, lambda: graph.latest("TRUTH").speed_mps)


def test_an_operator_kills_and_resets_it_from_a_terminal(graph, yeti):
    assert yeti("kill", "--sim").returncode == 0
    status = yeti("status", "--sim").stdout
    assert status.startswith("killed: killed by the operator")
    assert "\n  supervisor: killed by the operator" in status
    refused = yeti("arm", "--sim")
    assert (refused.returncode, refused.stderr) == (
        1,
        "yeti: cannot arm before a reset: killed by the operator\n",
    )
    graph.until(lambda: yeti("reset", "--sim").returncode == 0)
    graph.until(lambda: graph.state.state == "ready")


def test_ctrl_c_in_the_arming_terminal_stops_the_rover(graph):
    command = [sys.executable, "-m", "yeti_cli", "arm", "--sim"]
    graph.remote.kill()
    graph.until(lambda: graph.accepts(graph.remote.reset))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as arm:
        assert arm.stdout.readline() == "Ctrl-C stops the rover.\n"
        graph.drive()
        arm.send_signal(signal.SIGINT)
        # The test's own heartbeat goes on, so it is not a time-out that stops the rover.
        graph.until(lambda: arm.poll() is not None and graph.state.state != "armed")
    assert arm.returncode == 0


def test_a_hazard_latches_the_supervisor_and_the_mission_stops_the_navigator(graph):
    node = graph.remote.node
    publish_verdict, publish_hazard = topics.VERDICT.publisher(node), topics.HAZARDS.publisher(node)
    graph.remote.follow(topics.NAV_COMMAND)
    graph.remote.follow(topics.NAV_CMD_VEL)
    graph.drive(until=lambda: graph.latest("NAV_CMD_VEL").twist.linear.x)
    publish_hazard(Hazard(kind="crevasse", alarm_scan=1, edge_m=1000.0))
    graph.until(lambda: graph.latest("NAV_COMMAND").action == NavCommand.STOP)
    assert graph.latest("NAV_COMMAND").reason.endswith("m ahead of the front wheels")
    graph.until(lambda: graph.latest("NAV_CMD_VEL").twist.linear.x == 0)
    publish_verdict(Verdict(header=header_at(), kind="crevasse"))
    graph.until(lambda: (graph.state.state, graph.state.cause) == ("hazard", "crevasse"))


def test_every_socket_is_on_loopback(graph):
    sockets = set()
    for pid in (graph.process.pid, *graph.nodes.values()):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                sockets.add(str(descriptor.readlink()))
    tables = [*Path("/proc/net").glob("udp*"), *Path("/proc/net").glob("tcp*")]
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    addresses = {row[1].partition(":")[0] for row in rows if f"socket:[{row[9]}]" in sockets}
    assert addresses == {"0100007F"}


def test_a_second_graph_is_refused_the_domain(graph, yeti):
    second = yeti("demo", "--headless")
    assert second.returncode == 1
    assert second.stderr.count("\n") == 1
    assert f"domain {graph.remote.domain} already holds" in second.stderr
