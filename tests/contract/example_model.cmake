# Adds examples/extending as docs/architecture.md says, and holds its model to the laws.

function(atlas_watch_and_read path variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

# The page has the lines for the table of kinds: one for the model, and then one for the encoder.
atlas_watch_and_read(docs/architecture.md manual)
string(REGEX MATCH "```cpp\n([^`]*)```.*```cpp\n([^`]*)```" found "${manual}")
set(added "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")

atlas_watch_and_read(core/atlas/neuron/input_kinds.cpp kinds)
string(REGEX REPLACE "(kInputKinds = [^\n]*\n)" "\\1${added}" kinds "${kinds}")
set(example ${CMAKE_CURRENT_BINARY_DIR}/example)
file(CONFIGURE OUTPUT ${example}/kinds.cpp @ONLY
  CONTENT "#include \"log_encoder.hpp\"\n#include \"means_model.hpp\"\n@kinds@")

add_executable(example_model_tests ${example}/kinds.cpp contract/contract.cpp)
atlas_target_defaults(example_model_tests)
target_include_directories(example_model_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/extending)
target_compile_options(example_model_tests PRIVATE -O0)
target_link_libraries(example_model_tests PRIVATE laws atlas GTest::gtest_main)
# One of the tests fails unless each of those names a test, and so unless the kind exists.
add_test(NAME Contract.TheManualsModel
  COMMAND example_model_tests --gtest_brief=1 --gtest_filter=*/means_*:ExampleFailures.*)
