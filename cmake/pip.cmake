# Under pip, every library comes from the package index, and Pillow reads the command's pictures. So
# a build needs only a compiler, and the wheel needs no library of the machine's.

find_package(Python REQUIRED COMPONENTS Interpreter)

# pyproject.toml has asked for cmeel-eigen.
execute_process(COMMAND ${Python_EXECUTABLE} -c
  "from importlib.metadata import distribution as d; print(d('cmeel-eigen').locate_file(''))"
  OUTPUT_VARIABLE packages OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(ATLAS_eigen_INCLUDE ${packages}/cmeel.prefix/include/eigen3)

set(FETCHCONTENT_TRY_FIND_PACKAGE_MODE NEVER)
set(HWY_FORCE_STATIC_LIBS ON)
include(${CMAKE_CURRENT_LIST_DIR}/from-pypi.cmake)

# Hidden, the core's functions can be inlined, and cannot clash with another module's libraries.
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

configure_file(${ATLAS_CLI11_SOURCE}/CLI11.hpp include/cli11/CLI/CLI.hpp COPYONLY)
add_library(CLI11::CLI11 INTERFACE IMPORTED)
target_include_directories(CLI11::CLI11 INTERFACE ${PROJECT_BINARY_DIR}/include/cli11)

# Only the half of zlib that unpacks.
set(sources adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM sources PREPEND ${ATLAS_ZLIB_SOURCE}/)
add_library(atlas_zlib STATIC ${sources})
target_include_directories(atlas_zlib SYSTEM PUBLIC ${ATLAS_ZLIB_SOURCE})
add_library(ZLIB::ZLIB ALIAS atlas_zlib)
