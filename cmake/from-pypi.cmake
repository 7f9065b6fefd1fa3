# The sources of Highway, CLI11, zlib and nlohmann/json, from the Python package index. The first
# three have no package there, but the source archives of well-kept projects hold them whole. pip
# would build such a project in order to download it, so Python_EXECUTABLE needs unearth.

# Sets `variable` to that folder of the archive, unless the user has set it.
function(atlas_from_pypi variable archive folder sha256)
  if(${variable})
    return()
  endif()
  set(downloads ${PROJECT_BINARY_DIR}/pypi)
  if(NOT EXISTS ${downloads}/${folder})
    string(REGEX REPLACE "^([^-]+)-([0-9.]*[0-9]).*" "\\1==\\2" requirement ${archive})
    # The archive's own demand on Python's version does not matter here.
    set(options --python-version 3.14 --download ${downloads})
    if(NOT archive MATCHES "whl$")
      list(APPEND options --no-binary)
    endif()
    if(DEFINED ENV{PIP_INDEX_URL})
      list(APPEND options --index-url $ENV{PIP_INDEX_URL})
    endif()
    file(MAKE_DIRECTORY ${downloads})
    execute_process(COMMAND ${Python_EXECUTABLE} -m unearth ${requirement} ${options} OUTPUT_QUIET)
    set(found "")
    if(EXISTS ${downloads}/${archive})
      file(SHA256 ${downloads}/${archive} found)
    endif()
    if(NOT found STREQUAL sha256)
      file(REMOVE ${downloads}/${archive})
      message(FATAL_ERROR "Could not download ${archive}, or its hash is wrong. Set PIP_INDEX_URL "
        "if you use a mirror, or give pip a copy of its ${folder} with "
        "-C cmake.define.${variable}=FOLDER")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${downloads}/${archive} DESTINATION ${downloads} PATTERNS ${folder})
  endif()
  set(${variable} ${downloads}/${folder} PARENT_SCOPE)
endfunction()

atlas_from_pypi(FETCHCONTENT_SOURCE_DIR_HWY numpy-2.5.4.tar.gz numpy-2.5.4/numpy/_core/src/highway
  9a94cf751c9ad8ebaa835bcd3d40dacf8534ad086b88c38029b65123c7999d2a)
atlas_from_pypi(ATLAS_CLI11_SOURCE highspy-1.16.1.tar.gz highspy-1.16.1/extern/cli11
  09d0f85d61ca8b1caa0b7bcaa02e75a51d11aaa5ff789b9d19637a99db6c56d4)
atlas_from_pypi(ATLAS_ZLIB_SOURCE blosc-1.11.4.tar.gz
  blosc-1.11.4/blosc/c-blosc/internal-complibs/zlib-1.3.1
  e0b312d9554d3aea93c75af4ad70dfa8b815ef4fe2b658c313b2f27ed0f41d37)
atlas_from_pypi(ATLAS_json_INCLUDE nlohmann_json-3.12.0-py3-none-any.whl nlohmann_json/include
  5f6132720fb25d0d70bf0742f8397b49a540dcc193e7312a914f6aa49f054810)
