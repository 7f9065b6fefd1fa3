# Builds the model of docs/architecture.md from the manual's own text, and holds it to the laws.

function(atlas_watch_and_read path variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# The section has three blocks: the header, the line for the kinds, and the checks that it fails.
atlas_watch_and_read(docs/architecture.md manual)
string(REGEX MATCH "## Adding a model\n.*" manual "${manual}")
foreach(block header kind failures)
  string(REGEX MATCH "```cpp\n([^`]*)```(.*)" found "${manual}")
  set(${block} "${CMAKE_MATCH_1}")
  set(manual "${CMAKE_MATCH_2}")
endforeach()

atlas_watch_and_read(core/atlas/neuron/input_kinds.cpp kinds)
string(REGEX REPLACE "(kInputKinds = [^\n]*\n)" "\\1${kind}" kinds "${kinds}")
set(example ${CMAKE_CURRENT_BINARY_DIR}/example)
file(CONFIGURE OUTPUT ${example}/kinds.cpp CONTENT "@header@@kinds@" @ONLY)
file(CONFIGURE OUTPUT ${example}/example_failures.inc CONTENT "@failures@" @ONLY)

add_executable(example_model_tests ${example}/kinds.cpp contract/contract.cpp)
atlas_target_defaults(example_model_tests)
target_include_directories(example_model_tests PRIVATE ${example})
target_compile_options(example_model_tests PRIVATE -O0)
target_link_libraries(example_model_tests PRIVATE laws atlas GTest::gtest_main)
# One of the tests fails unless each of those names a test, and so unless the kind exists.
add_test(NAME Contract.TheManualsModel
  COMMAND example_model_tests --gtest_brief=1 --gtest_filter=*/means_*:ExampleFailures.*)
