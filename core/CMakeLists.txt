# The neuron and what it stands on: all that a program needs to learn, predict and save.
set(folders math text format pictures input model memory forking models drift review neuron)
list(TRANSFORM folders REPLACE ".+" "atlas/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folders})
if(NOT EMSCRIPTEN)
  list(APPEND sources atlas/files/files.cpp atlas/files/model_file.cpp)
endif()
add_library(atlas STATIC ${sources})
add_library(atlas::atlas ALIAS atlas)
atlas_target_defaults(atlas)
target_include_directories(atlas PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(atlas PRIVATE $<BUILD_INTERFACE:atlas_eigen> $<BUILD_INTERFACE:atlas_highway>)
# Highway includes each kernel file once per instruction set, and Eigen is slow enough alone. A test
# links its own table of kinds in place of this one.
file(GLOB apart atlas/math/simd/*.cpp atlas/math/decompositions.cpp atlas/neuron/input_kinds.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Experiments: streams, baselines and the runner.
file(GLOB sources CONFIGURE_DEPENDS atlas/streams/*.cpp atlas/baselines/*.cpp)
if(ATLAS_COMMAND)
  add_library(atlas_lab STATIC ${sources})
  atlas_target_defaults(atlas_lab)
  target_link_libraries(atlas_lab PUBLIC atlas PRIVATE atlas_eigen)
endif()

# Canonical locks and the perception machine.
file(GLOB sources CONFIGURE_DEPENDS atlas/locks/*.cpp)
if(ATLAS_COMMAND)
  add_library(atlas_locks STATIC ${sources})
  atlas_target_defaults(atlas_locks)
  target_link_libraries(atlas_locks PUBLIC atlas)
endif()

# Text and pictures prepared for pretrained networks, with the networks' graphs built in.
file(GLOB graphs CONFIGURE_DEPENDS atlas/embedders/graphs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${graphs})
set(entries "")
foreach(graph IN LISTS graphs)
  cmake_path(GET graph FILENAME name)
  file(READ ${graph} bytes HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
  string(APPEND entries "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(GENERATE OUTPUT graphs/graphs.inc CONTENT "${entries}")
file(GLOB sources CONFIGURE_DEPENDS atlas/embedders/*.cpp)
if(NOT EMSCRIPTEN)
  # Natively it also runs them.
  file(GLOB networks CONFIGURE_DEPENDS atlas/networks/*.cpp)
  list(APPEND sources ${networks})
endif()
if(ATLAS_COMMAND OR ATLAS_PYTHON)
  add_library(atlas_embedders STATIC ${sources})
  atlas_target_defaults(atlas_embedders)
  target_include_directories(atlas_embedders PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/graphs)
  target_link_libraries(atlas_embedders PUBLIC atlas PRIVATE atlas_json ${CMAKE_DL_LIBS})
endif()

if(EMSCRIPTEN)
  return()
endif()
target_link_libraries(atlas PRIVATE Threads::Threads $<INSTALL_INTERFACE:hwy::hwy>)
if(NOT ATLAS_COMMAND)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS atlas/readers/*.cpp)
add_library(atlas_readers STATIC ${sources})
atlas_target_defaults(atlas_readers)
target_link_libraries(atlas_readers PUBLIC atlas_embedders
  PRIVATE ZLIB::ZLIB PNG::PNG JPEG::JPEG atlas_webp atlas_lcms)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
# Of a template that several objects hold, the linker keeps the first. So the optimised ones lead.
add_executable(atlas_cli $<TARGET_OBJECTS:atlas> $<TARGET_OBJECTS:atlas_readers> ${sources})
atlas_target_defaults(atlas_cli)
target_link_libraries(atlas_cli PRIVATE
  atlas_readers atlas_lab atlas_locks CLI11::CLI11 atlas_json)
if(ATLAS_PRECOMPILE)
  target_precompile_headers(atlas_cli PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp>)
endif()
# The work is in the libraries, and optimising the argument parser takes half a minute.
target_compile_options(atlas_cli PRIVATE -O0)
target_compile_definitions(atlas_cli PRIVATE ATLAS_VERSION="${PROJECT_VERSION}")
set_target_properties(atlas_cli PROPERTIES OUTPUT_NAME atlas
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
