import ast

import pytest

ROS = ("rclpy", "launch", "yeti_msgs", "std_msgs", "geometry_msgs", "sensor_msgs", "nav_msgs")
FOUNDATIONS = ("sparse", "safety", "guidance", "devices", "files")


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from (parent + alias.name for alias in node.names)


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("yeti_core/yeti_core", (*ROS, "yeti_ros", "yeti_cli")),
        ("yeti_ros/yeti_ros", ("yeti_cli",)),
        *(
            (
                f"yeti_core/yeti_core/{own}",
                tuple(f"yeti_core.{x}" for x in (*FOUNDATIONS, "detect", "sim") if x != own),
            )
            for own in FOUNDATIONS
        ),
    ],
)
def test_imports_point_one_way(repository, package, forbidden):
    names = list(imports(repository / "ros2_ws" / "src" / package))
    assert names
    assert [name for name in names if name.startswith(forbidden)] == []
