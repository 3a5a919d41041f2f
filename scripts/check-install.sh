#!/usr/bin/env bash
# Checks `make install` and `make uninstall` in a scratch folder, with GNU make and BSD make.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAIL: $1" >&2
    exit 1
}

# The first argument is where the files must appear, and the rest are for make.
check() {
    local root=$1 warnings
    shift
    # With no cargo and a strict umask, as under sudo.
    (umask 077 && "$make" -s install CARGO=false "$@")

    diff - <(find "$root" -mindepth 1 \( -type f -o ! -perm 755 \) -printf '%m %P\n' | LC_ALL=C sort) <<'LIST'
644 share/bash-completion/completions/whomp
644 share/fish/vendor_completions.d/whomp.fish
644 share/man/man6/whomp.6
644 share/zsh/site-functions/_whomp
755 bin/whomp
LIST
    scripts/check-plays.sh "$root/bin/whomp"
    bash -n "$root/share/bash-completion/completions/whomp"
    warnings=$(MANWIDTH=80 man --warnings=w --manpath="$root/share/man" 6 whomp 2>&1 >/dev/null)
    [[ -z $warnings ]] || fail "the man page: $warnings"

    "$make" -s uninstall "$@"
    [[ -z $(find "$scratch" -type f) ]] || fail "$make uninstall left files behind"
    echo "installed and removed by $make: $*"
}

make --silent
# A reentrant ncurses, as on openSUSE, has functions in place of these variables.
if nm -D whomp | grep -Ew 'COLORS|COLOR_PAIRS|LINES|COLS|ESCDELAY|TABSIZE|(std|cur|new)scr|acs_map|ttytype|cur_term'; then
    fail "whomp would not link against a reentrant ncurses"
fi
for make in make bmake; do
    check "$scratch/stage/usr/local" DESTDIR="$scratch/stage"
    check "$scratch/a stage/opt/Ada's games" DESTDIR="$scratch/a stage" PREFIX="/opt/Ada's games"
    check "$scratch/lower" prefix="$scratch/lower"
    check "$scratch/home/.local" HOME="$scratch/home" 'PREFIX=~/.local'
done
