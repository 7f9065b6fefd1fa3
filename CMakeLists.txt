cmake_minimum_required(VERSION 3.25)
project(atlas VERSION 0.1.0 LANGUAGES C CXX)

option(ATLAS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ATLAS_SIMD "Use SIMD instructions in WebAssembly" ON)

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(cmake/options.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(core)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
endif()
if(ATLAS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
