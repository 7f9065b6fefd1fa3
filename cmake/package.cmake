# What `cmake --install` puts down, and what `find_package(atlas)` reads.
set(ATLAS_PRETRAINED ${PROJECT_SOURCE_DIR}/models/digits.atlas CACHE INTERNAL "")

option(ATLAS_INSTALL "Install the library, and the command if it is built" ${PROJECT_IS_TOP_LEVEL})
if(NOT ATLAS_INSTALL)
  return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/atlas)
set(data ${CMAKE_INSTALL_DATADIR}/atlas)

install(TARGETS atlas EXPORT atlas INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# atlas.hpp and what it includes, so that no header is installed without its code.
set(headers atlas/atlas.hpp)
set(seen "")
while(headers)
  list(POP_FRONT headers header)
  if(header IN_LIST seen)
    continue()
  endif()
  list(APPEND seen ${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/${header})
  cmake_path(GET header PARENT_PATH folder)
  install(FILES core/${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${folder})
  file(STRINGS core/${header} includes REGEX "^#include \"atlas/")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND headers ${includes})
endwhile()

install(FILES ${ATLAS_PRETRAINED} DESTINATION ${data})
install(FILES LICENSE TYPE DOC)
set(licenses ${CMAKE_INSTALL_DOCDIR}/licenses)
install(DIRECTORY licenses/core DESTINATION ${licenses})
install(FILES licenses/data/neurons.txt DESTINATION ${licenses}/data)
if(ATLAS_COMMAND)
  install(DIRECTORY licenses/command DESTINATION ${licenses})
  # The shared libraries it was linked with need not be in the system's folders.
  set_target_properties(atlas_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS atlas_cli)
endif()

install(EXPORT atlas NAMESPACE atlas:: FILE atlas-targets.cmake DESTINATION ${config})
configure_package_config_file(cmake/atlas-config.cmake.in atlas-config.cmake
  INSTALL_DESTINATION ${config} PATH_VARS data)
write_basic_package_version_file(atlas-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/atlas-config.cmake
  ${PROJECT_BINARY_DIR}/atlas-config-version.cmake DESTINATION ${config})
