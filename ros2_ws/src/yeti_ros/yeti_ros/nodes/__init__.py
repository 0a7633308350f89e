"""One node a file. Each runs as `python -m yeti_ros.nodes.NAME`."""
