# Compiler options for every target of this project, and none of its users'.

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -Wno-version-check)
  # Eigen overflows the default stack of 64 KB without a message.
  add_link_options(-fwasm-exceptions -Wno-version-check -sSTACK_SIZE=1MB -sALLOW_MEMORY_GROWTH)
  add_link_options(-sSUPPORT_LONGJMP=0)
  # conda-forge's Emscripten compiles a system library when it is first linked, so we choose two that
  # it has ready, which saves a minute and a half. That libc differs only in keeping its asserts. That
  # libc++ cannot throw, but all that we catch of it comes from `new`, which libc++abi gives first.
  set(ready ${EMSCRIPTEN_SYSROOT}/lib/wasm32-emscripten)
  if(EXISTS ${ready}/libc-debug.a AND EXISTS ${ready}/libc++-noexcept.a)
    add_link_options(-nodefaultlibs -lc++abi -lunwind -lc++-noexcept -lnoexit -lc-debug -lmalloc
      -lcompiler_rt -lstubs)
  endif()
  if(NOT ATLAS_SHRINK)
    add_link_options(-O1)
  endif()
  # Eigen has no WebAssembly path, but Emscripten translates its SSE one.
  add_compile_options(-msimd128 -msse4.2)
elseif(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  # So that the library can go into a shared one, such as Python's module.
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

function(atlas_target_defaults target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Most of a small file's compile time is the standard headers', so files are compiled together.
  # Names in unnamed namespaces must therefore be unique within a target.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ATLAS_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  if(ATLAS_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE
      <algorithm> <cmath> <filesystem> <functional> <map> <mutex> <ranges> <sstream>)
  endif()
  if(NOT MSVC)
    # Only the kernels fuse a multiply and an add, and they ask for it by name.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno)
  endif()
endfunction()
