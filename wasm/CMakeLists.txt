add_custom_target(modules)

# atlas_add_module(NAME SOURCES LIBRARY): NAME.js, NAME.wasm and NAME.d.ts, for any environment.
function(atlas_add_module name source library)
  add_executable(${name}_module ${source})
  atlas_target_defaults(${name}_module)
  target_link_libraries(${name}_module PRIVATE ${library} embind)
  target_link_options(${name}_module PRIVATE --no-entry --emit-tsd ${name}.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sMAXIMUM_MEMORY=2GB
    # src/module.ts fetches the file, in Node too, so nothing here is particular to Node.
    -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
    # No eval, so that the module runs under a strict content security policy.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT)
  # They only pass values on, so their size matters more than their speed.
  target_compile_options(${name}_module PRIVATE -Os)
  add_dependencies(modules ${name}_module)
  set_target_properties(${name}_module PROPERTIES OUTPUT_NAME ${name}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

atlas_add_module(atlas bindings.cpp atlas)
# Not "lab" and "locks": those names are taken by src/ in dist/.
atlas_add_module(perception locks.cpp atlas_locks)
atlas_add_module(embedders "embedders.cpp;sounds.cpp" atlas_embedders)
atlas_add_module(experiments lab.cpp atlas_lab)
