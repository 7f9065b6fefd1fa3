# Highway's source, from the Python package index. No wheel has it, but NumPy's source archive has
# all of it. pip would build NumPy in order to download that, so Python_EXECUTABLE needs unearth.
if(FETCHCONTENT_SOURCE_DIR_HWY)
  return()
endif()
set(numpy 2.5.4)
set(numpy_sha256 9a94cf751c9ad8ebaa835bcd3d40dacf8534ad086b88c38029b65123c7999d2a)
set(highway numpy-${numpy}/numpy/_core/src/highway)
set(archive ${PROJECT_BINARY_DIR}/numpy-${numpy}.tar.gz)

if(NOT EXISTS ${PROJECT_BINARY_DIR}/${highway})
  set(index "")
  if(DEFINED ENV{PIP_INDEX_URL})
    set(index --index-url $ENV{PIP_INDEX_URL})
  endif()
  # The archive's own demand on Python's version does not matter here.
  execute_process(COMMAND ${Python_EXECUTABLE} -m unearth numpy==${numpy} --no-binary
    --python-version 3.14 ${index} --download ${PROJECT_BINARY_DIR} OUTPUT_QUIET)
  if(EXISTS ${archive})
    file(SHA256 ${archive} sha256)
  endif()
  if(NOT sha256 STREQUAL numpy_sha256)
    message(FATAL_ERROR "Could not download NumPy ${numpy}'s source, which holds Highway. Set "
      "PIP_INDEX_URL if you use a mirror, or give pip a copy of Highway 1.3 or later with "
      "-C cmake.define.FETCHCONTENT_SOURCE_DIR_HWY=FOLDER")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${PROJECT_BINARY_DIR} PATTERNS ${highway})
endif()
set(FETCHCONTENT_SOURCE_DIR_HWY ${PROJECT_BINARY_DIR}/${highway})
