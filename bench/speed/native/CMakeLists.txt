# The programs that scripts/speed runs. They are built only when it asks for them.
add_executable(kernel_speed kernels.cpp)
atlas_target_defaults(kernel_speed)
target_link_libraries(kernel_speed PRIVATE atlas)

if(EMSCRIPTEN)
  target_link_options(kernel_speed PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web)
  return()
endif()

foreach(program workload embeddings embedding_sizes)
  add_executable(${program} ${program}.cpp)
  atlas_target_defaults(${program})
  target_link_libraries(${program} PRIVATE atlas_readers atlas_json)
endforeach()
