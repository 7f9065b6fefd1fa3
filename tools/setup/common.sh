# Sourced by every script: stop at the first error, find the checkout, and the shared helpers.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

say() { printf '==> %s\n' "$*" >&2; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

cores() { echo "${ATLAS_JOBS:-$(getconf _NPROCESSORS_ONLN)}"; }

# run_stages "ALL STAGES" [STAGE...]: calls stage_NAME for each one named, or else for all.
run_stages() {
  local known=$1 stage start
  shift
  for stage in "$@"; do
    [[ " $known " == *" $stage "* ]] || fail "no stage '$stage'; choose from: $known"
  done
  source "$root/scripts/toolchain.sh"
  "$root/tools/setup/packages"
  cd "$root"
  for stage in ${*:-$known}; do
    say "$(basename "$0") $stage"
    start=$SECONDS
    "stage_$stage"
    say "$(basename "$0") $stage: done in $((SECONDS - start)) s"
  done
}
