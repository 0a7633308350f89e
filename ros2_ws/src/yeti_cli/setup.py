"""For colcon. The pip package is described by the pyproject.toml at the repository's root."""

from setuptools import find_packages, setup

NAME = "yeti_cli"

setup(
    name=NAME,
    version="0.1.0",
    packages=find_packages(),
    entry_points={"console_scripts": ["yeti = yeti_cli.main:main"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
    ],
)
