# Each library is taken from the machine if it is there, and downloaded if not.
include(FetchContent)

# Otherwise a library written for an old CMake overrides the options that are set for it below.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)

macro(atlas_require name version repository tag)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
    GIT_SHALLOW ON SYSTEM FIND_PACKAGE_ARGS ${version})
  FetchContent_MakeAvailable(${name})
endmacro()

# A library used for its headers alone. WebAssembly shares the host's copy, and gets a folder
# that holds just these headers, so that no other header of the host leaks in.
function(atlas_require_headers name folder header url tag)
  find_path(ATLAS_${name}_INCLUDE ${folder}/${header} PATH_SUFFIXES include include/eigen3 eigen3
    HINTS ENV CMAKE_PREFIX_PATH NO_CMAKE_FIND_ROOT_PATH)
  set(source ${ATLAS_${name}_INCLUDE})
  if(NOT source)
    FetchContent_Declare(${name} GIT_REPOSITORY ${url} GIT_TAG ${tag} GIT_SHALLOW ON
      SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(source ${${name}_SOURCE_DIR})
    if(NOT EXISTS ${source}/${folder})
      string(APPEND source /include)
    endif()
  endif()
  set(include ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include})
  file(CREATE_LINK ${source}/${folder} ${include}/${folder} SYMBOLIC)
  add_library(atlas_${name} INTERFACE IMPORTED)
  target_include_directories(atlas_${name} INTERFACE ${include})
endfunction()

atlas_require_headers(eigen Eigen Core https://gitlab.com/libeigen/eigen.git 5.0.1)
if(ATLAS_COMMAND)
  atlas_require_headers(json nlohmann json.hpp https://github.com/nlohmann/json.git v3.12.0)
endif()

if(EMSCRIPTEN)
  atlas_require_headers(highway hwy highway.h https://github.com/google/highway.git 1.4.0)
  target_compile_definitions(atlas_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
else()
  set(HWY_ENABLE_TESTS OFF)
  set(HWY_ENABLE_EXAMPLES OFF)
  set(HWY_ENABLE_CONTRIB OFF)
  atlas_require(hwy 1.3 google/highway 1.4.0)
  add_library(atlas_highway INTERFACE IMPORTED)
  target_link_libraries(atlas_highway INTERFACE $<IF:$<TARGET_EXISTS:hwy::hwy>,hwy::hwy,hwy>)
  # The kernels need vectors of a fixed size, and gain nothing from these other extensions. On ARM
  # that leaves plain NEON. Highway's HWY_NEON adds AES, and GCC cannot put its vectors in a
  # std::array, whose constructor is compiled without that extension.
  set(unused SSSE3 SSE4 AVX3_DL AVX3_ZEN4 AVX3_SPR AVX10_2 NEON NEON_BF16 ALL_SVE RVV)
  list(JOIN unused "|HWY_" unused)
  target_compile_definitions(atlas_highway INTERFACE "HWY_DISABLED_TARGETS=(HWY_${unused})")

  find_package(Threads REQUIRED)
endif()

if(ATLAS_COMMAND AND NOT EMSCRIPTEN AND NOT SKBUILD)
  # These two are never downloaded: libjpeg-turbo cannot be built inside another CMake project.
  find_package(PNG 1.6 REQUIRED)
  find_package(JPEG REQUIRED)
  # Nor is libwebp. Not every system's package of it has CMake files.
  find_path(ATLAS_WEBP_INCLUDE webp/demux.h REQUIRED)
  find_library(ATLAS_WEBP_LIBRARY webp REQUIRED)
  find_library(ATLAS_WEBPDEMUX_LIBRARY webpdemux REQUIRED)
  add_library(atlas_webp INTERFACE IMPORTED)
  target_include_directories(atlas_webp INTERFACE ${ATLAS_WEBP_INCLUDE})
  target_link_libraries(atlas_webp INTERFACE ${ATLAS_WEBPDEMUX_LIBRARY} ${ATLAS_WEBP_LIBRARY})
  # Or Little CMS, for colour profiles.
  find_path(ATLAS_LCMS_INCLUDE lcms2.h REQUIRED)
  find_library(ATLAS_LCMS_LIBRARY lcms2 REQUIRED)
  add_library(atlas_lcms INTERFACE IMPORTED)
  target_include_directories(atlas_lcms INTERFACE ${ATLAS_LCMS_INCLUDE})
  target_link_libraries(atlas_lcms INTERFACE ${ATLAS_LCMS_LIBRARY})
  set(ZLIB_BUILD_TESTING OFF)
  atlas_require(ZLIB 1.2 madler/zlib v1.3.2)
  atlas_require(CLI11 2.4 CLIUtils/CLI11 v2.7.2)
  if(ATLAS_TESTS)
    set(INSTALL_GTEST OFF)
    # Under the name GTest, its gtest_SOURCE_DIR would hide the one that its own build sets.
    atlas_require(googletest "1.12;NAMES;GTest" google/googletest v1.18.0)
  endif()
endif()
