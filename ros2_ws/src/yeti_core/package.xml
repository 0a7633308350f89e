<?xml version="1.0"?>
<package format="3">
  <name>yeti_core</name>
  <version>0.1.0</version>
  <description>Detection, guidance, safety, device protocols and simulation. Imports no ROS.</description>
  <maintainer email="maintainers@yeti-gpr.invalid">The yeti-gpr project</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-pyproj</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-serial</exec_depend>
  <exec_depend>python3-sklearn</exec_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
