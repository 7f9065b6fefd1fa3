cmake_minimum_required(VERSION 3.25)
project(read_digit CXX)

if(ATLAS_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(atlas GIT_REPOSITORY ${ATLAS_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(atlas)
elseif(NOT TARGET atlas::atlas)
  find_package(atlas 0.1 REQUIRED)
endif()

add_executable(read_digit read_digit.cpp)
target_link_libraries(read_digit PRIVATE atlas::atlas)

enable_testing()
add_test(NAME Example.ReadsADigit COMMAND read_digit ${ATLAS_PRETRAINED})
set_tests_properties(Example.ReadsADigit PROPERTIES PASS_REGULAR_EXPRESSION "^7, ")
