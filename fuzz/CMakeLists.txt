# libFuzzer targets, for tests/long/fuzz.
add_custom_target(atlas_fuzz)
foreach(name csv idx npy picture model locks)
  add_executable(fuzz_${name} ${name}.cpp)
  atlas_target_defaults(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE atlas_readers atlas_locks)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(atlas_fuzz fuzz_${name})
endforeach()
