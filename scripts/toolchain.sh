# `source scripts/toolchain.sh` installs the pinned tools and MNIST if they are missing, and
# exports PATH, CC, CXX, CMAKE_PREFIX_PATH, EM_BINARYEN_ROOT and ATLAS_MNIST. For bash and zsh.

if [ -z "${ATLAS_TOOLCHAIN:-}" ] || [ ! -d "$ATLAS_TOOLCHAIN" ]; then
  # The installer is a process of its own, so that its failure cannot close the caller's shell.
  atlas_exports=$("$(dirname "${BASH_SOURCE[0]:-$0}")/../tools/setup/toolchain") || return 1
  eval "$atlas_exports"
  unset atlas_exports
fi
