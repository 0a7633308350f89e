# The ROS 2 wheels export *__rosidl_generator_py targets whose include folders do not exist, which
# CMake refuses. Nothing needs those folders. An official ROS 2 installation does not need this file.
function(clear_missing_include_directories)
  get_directory_property(targets IMPORTED_TARGETS)
  list(FILTER targets INCLUDE REGEX "__rosidl_generator_py$")
  set_target_properties(${targets} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
endfunction()

cmake_language(DEFER CALL clear_missing_include_directories)
