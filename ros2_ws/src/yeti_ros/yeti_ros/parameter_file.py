"""Reads a ROS 2 parameter file, keeping each value as it was written.

Loading it as YAML would let a repeated name win in silence, and read 1e3 as text and 1:30 as 90.
"""

from collections.abc import Iterator
from pathlib import Path

import yaml

from yeti_core.errors import YetiError


def read_parameter_file(path: Path) -> dict[str, str]:
    """Values by `node.parameter`. The node `**` stands for every node."""
    try:
        document = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise YetiError(f"{path}: line {line}: {error.problem}") from None
    except yaml.YAMLError:
        raise YetiError(f"{path}: not a text file in UTF-8") from None
    values: dict[str, str] = {}
    try:
        for name, value in _entries(document):
            if not isinstance(value, yaml.ScalarNode):
                raise _at(value, f"{name} takes a single value")
            if name in values:
                raise _at(value, f"{name} is set twice")
            values[name] = value.value
    except YetiError as error:
        raise YetiError(f"{path}: {error}") from None
    if not values:
        raise YetiError(f"{path}: sets no parameters")
    return values


def _entries(document: yaml.Node | None) -> Iterator[tuple[str, yaml.Node]]:
    for node, section in _items(document, "expected the name of a node") if document else ():
        for heading, parameters in _items(section, f"expected ros__parameters under {node}"):
            if heading != "ros__parameters":
                raise _at(parameters, f"expected ros__parameters under {node}, not {heading}")
            for name, value in _items(parameters, "expected `name: value`"):
                yield f"{node.removeprefix('/')}.{name}", value


def _items(mapping: yaml.Node, complaint: str) -> list[tuple[str, yaml.Node]]:
    if not isinstance(mapping, yaml.MappingNode):
        raise _at(mapping, complaint)
    return [(str(key.value), value) for key, value in mapping.value]


def _at(place: yaml.Node, complaint: str) -> YetiError:
    return YetiError(f"line {place.start_mark.line + 1}: {complaint}")
