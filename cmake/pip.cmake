# Under pip, Eigen and Highway come from the package index. So a build needs only a compiler, and
# the wheel needs no library of the machine's.

find_package(Python REQUIRED COMPONENTS Interpreter)

# pyproject.toml has asked for cmeel-eigen.
execute_process(COMMAND ${Python_EXECUTABLE} -c
  "from importlib.metadata import distribution as d; print(d('cmeel-eigen').locate_file(''))"
  OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(ATLAS_eigen_INCLUDE ${packages}/cmeel.prefix/include/eigen3)

set(FETCHCONTENT_TRY_FIND_PACKAGE_MODE NEVER)
set(HWY_FORCE_STATIC_LIBS ON)
include(${CMAKE_CURRENT_LIST_DIR}/highway-from-pypi.cmake)
