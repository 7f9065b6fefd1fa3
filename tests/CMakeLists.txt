# The kernels' check uses no test framework, so that it runs in WebAssembly too.
add_executable(kernel_check math/kernel_check.cpp)
atlas_target_defaults(kernel_check)
target_link_libraries(kernel_check PRIVATE atlas atlas_highway)
add_test(NAME Kernels.AgreeWithPlainLoops COMMAND kernel_check)
set_tests_properties(Kernels.AgreeWithPlainLoops PROPERTIES LABELS unit)

if(EMSCRIPTEN)
  # Emscripten's script is CommonJS, and this package's .js files are ES modules.
  set_target_properties(kernel_check PROPERTIES SUFFIX .cjs)
  return()
endif()

include(GoogleTest)

function(atlas_add_tests target label)
  add_executable(${target} ${ARGN})
  atlas_target_defaults(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE ATLAS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  # The work is in the library, and tests compile several times faster unoptimised.
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE atlas GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${label})
endfunction()

# Suites named Slow… are left out under the sanitizers.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
list(FILTER sources EXCLUDE REGEX "/(threads|allocation)_test.cpp$")
# Each model's tests are a program of their own, for `scripts/test MODEL`.
if(ATLAS_APART)
  foreach(model charts discriminant embeddings table)
    file(GLOB own CONFIGURE_DEPENDS models/${model}/*_test.cpp)
    list(REMOVE_ITEM sources ${own})
    atlas_add_tests(${model}_tests ${model} ${own})
    target_link_libraries(${model}_tests PRIVATE atlas_readers atlas_eigen)
  endforeach()
endif()
atlas_add_tests(atlas_tests unit ${sources})
target_link_libraries(atlas_tests PRIVATE atlas_readers atlas_lab atlas_locks atlas_eigen ZLIB::ZLIB)

# This one replaces the allocator, so it is a program of its own.
atlas_add_tests(allocation_tests unit neuron/allocation_test.cpp)
add_dependencies(atlas_tests kernel_check allocation_tests)

# The laws that every model keeps. They learn too many rows to run under the sanitizers.
add_library(laws OBJECT contract/laws.cpp)
atlas_target_defaults(laws)
target_compile_options(laws PRIVATE -O0)
target_link_libraries(laws PRIVATE atlas)
atlas_add_tests(contract_tests contract contract/contract.cpp)
target_link_libraries(contract_tests PRIVATE laws)
include(contract/example_model.cmake)

atlas_add_tests(thread_tests threads math/threads_test.cpp)
