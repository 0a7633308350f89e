<?xml version="1.0"?>
<package format="3">
  <name>yeti_cli</name>
  <version>0.1.0</version>
  <description>The yeti command.</description>
  <maintainer email="maintainers@yeti-gpr.invalid">The yeti-gpr project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>yeti_core</exec_depend>
  <exec_depend>yeti_ros</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
