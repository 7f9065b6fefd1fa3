# Sourced by the scripts that install Debian's packages.

may_install() { grep -qsx 'ID=debian' /etc/os-release && { ((EUID == 0)) || sudo -n true 2>/dev/null; }; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# install_debian PACKAGE...: those that are missing.
install_debian() {
  local package missing=() apt=(as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  may_install || fail "install these packages of Debian's first: ${missing[*]}"
  say "Installing Debian's ${missing[*]}"
  [[ ${missing[*]} != *:arm64* ]] || as_root dpkg --add-architecture arm64
  "${apt[@]}" update
  "${apt[@]}" install --no-install-recommends "${missing[@]}"
}
