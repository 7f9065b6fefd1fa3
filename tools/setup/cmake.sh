# Sourced by the scripts that build C++.

configure_preset() {
  # Ninja configures again by itself when a CMake file changes, but it does not watch the presets.
  [[ build/$1/build.ninja -nt CMakePresets.json ]] &&
    cmp -s "build/$1/.toolchain" <<<"$ATLAS_TOOLCHAIN" && return
  # CMake keeps the compiler it first saw, so new pins need a fresh cache.
  if [[ $1 == wasm* ]]; then emcmake cmake --fresh --preset "$1"; else cmake --fresh --preset "$1"; fi
  echo "$ATLAS_TOOLCHAIN" >"build/$1/.toolchain"
}

# build_preset PRESET [OPTION...]
build_preset() {
  configure_preset "$1"
  cmake --build --parallel "$(cores)" --preset "$@"
}

# Adds the target atlas_python to the native build, whose library it shares.
configure_python() {
  local python
  python=$(tools/setup/python) || return
  configure_preset native
  grep -qx "Python_EXECUTABLE:FILEPATH=$python" build/native/CMakeCache.txt ||
    cmake --preset native -U '*Python*' -U 'nanobind*' -DATLAS_PYTHON=ON \
      -DPython_EXECUTABLE:FILEPATH="$python"
}
