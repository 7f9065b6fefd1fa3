# The module atlas_neuron._core.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(atlas_python STABLE_ABI NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS
  binding/asking.cpp binding/calls.cpp binding/codecs.cpp binding/command.cpp binding/embedders.cpp
  binding/module.cpp binding/sounds.cpp binding/tables.cpp)
atlas_target_defaults(atlas_python)
target_link_libraries(atlas_python PRIVATE atlas_commands)
target_compile_definitions(atlas_python PRIVATE ATLAS_VERSION="${PROJECT_VERSION}")
set_target_properties(atlas_python PROPERTIES OUTPUT_NAME _core)

if(SKBUILD)
  install(TARGETS atlas_python LIBRARY DESTINATION atlas_neuron COMPONENT python)
  return()
endif()

# Without pip, this folder of the build becomes one to put on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/atlas_neuron)
set_target_properties(atlas_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} EXCLUDE_FROM_ALL ON)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS atlas_neuron/*.py)
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()
