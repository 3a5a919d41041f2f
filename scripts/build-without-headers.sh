#!/usr/bin/env bash
# Proves that whomp builds and runs where ncurses has only its runtime library, as on a lab machine.
#
# The development files are hidden in a private mount namespace, so nothing else on the machine is
# touched. The exit status is 77 where no such namespace can be made.
set -euo pipefail
script=$(realpath "$0")
cd "$(dirname "$script")/.."

readonly SKIPPED=77

fail() {
    echo "FAIL: $1" >&2
    exit 1
}

development_files() {
    find /usr/include /usr/lib /usr/lib64 /usr/local/include /usr/local/lib /usr/share/pkgconfig \
        -maxdepth 3 -regextype posix-extended \
        -regex '.*/(n?curses\.h|ncursesw|lib(n?cursesw?|tinfo)\.(so|a)|(ncursesw?5?|tinfo)\.pc)' \
        -prune -print 2>/dev/null || true
}

# A file cannot be mounted out of existence, but one removed from an overlay is gone from view.
hide() {
    local layers=$1 folder layer
    shift
    mount -t tmpfs tmpfs "$layers"
    while IFS= read -r folder; do
        layer=$(mktemp -d -p "$layers")
        mkdir "$layer/upper" "$layer/work"
        mount -t overlay overlay -o "lowerdir=$folder,upperdir=$layer/upper,workdir=$layer/work" \
            "$folder" || exit $SKIPPED
    done < <(dirname "$@" | sort -u)
    rm -rf -- "$@"
}

build_and_run() {
    local target=${CARGO_TARGET_DIR:-target}/without-headers
    if cc -E - <<<'#include <ncurses.h>' &>/dev/null; then fail "ncurses.h is still there"; fi
    if cc -shared -o /dev/null -lncursesw &>/dev/null; then fail "-lncursesw still links"; fi
    if pkg-config --exists ncursesw &>/dev/null; then fail "ncursesw.pc is still there"; fi

    # Both build scripts must look at the machine afresh: as it is, and with what lab modules set.
    export CARGO_PROFILE_DEV_OPT_LEVEL=0
    cargo clean --quiet --target-dir "$target" --package ncurses
    cargo build --locked --target-dir "$target" --package ncurses
    cargo clean --quiet --target-dir "$target" --package ncurses --package whomp
    C_INCLUDE_PATH=/opt/lab/include CPATH=/opt/lab/include cargo build --locked --target-dir "$target"
    scripts/check-plays.sh "$target/debug/whomp"
    echo "whomp builds and plays with no ncurses development files"
}

if [[ ${1-} == --in-namespace ]]; then
    mapfile -t files < <(development_files)
    ((${#files[@]} == 0)) || hide "$2" "${files[@]}"
    build_and_run
    exit
fi

private=(unshare --mount --propagation private)
((EUID == 0)) || private+=(--map-root-user)
if ! "${private[@]}" true; then
    echo "SKIPPED: no mount namespace can be made here, so the headers cannot be hidden" >&2
    exit $SKIPPED
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${private[@]}" "$script" --in-namespace "$scratch"
