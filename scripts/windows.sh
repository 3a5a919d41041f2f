#!/usr/bin/env bash
# Builds whomp for Windows on Linux, and tries it under Wine. docs/install.md lists the tools.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
    cat >&2 <<USAGE
usage: $0 STEP...
  build    cross-build whomp.exe for release
  lint     run clippy for the Windows target
  test     run the tests under Wine
  compare  check that seeds give the same results as on Linux
  play     play all four games in a Wine console, and keep screenshots
USAGE
    exit 2
}

readonly TARGET=x86_64-pc-windows-gnu
target_dir=$(realpath -m "${CARGO_TARGET_DIR:-target}")
folder=$target_dir/windows
exe=$folder/$TARGET/debug/whomp.exe
export WINEPREFIX=$folder/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='

fail() {
    echo "FAIL: $1" >&2
    exit 1
}

# Where the target's standard library is not installed, it is built from rust-src.
cross_cargo() {
    local command=("$1" --locked --target "$TARGET" --target-dir "$folder")
    shift
    if [[ -d $(rustc --print target-libdir --target "$TARGET") ]]; then
        cargo "${command[@]}" "$@"
    else
        RUSTC_BOOTSTRAP=1 cargo "${command[@]}" -Zbuild-std "$@"
    fi
}

# On a display of its own, so that no typed key can reach another window.
start_wine() {
    [[ -z ${display_server-} ]] || return 0
    local number
    exec {number}< <(exec Xvfb -displayfd 1 -screen 0 1280x900x24 -nolisten tcp -noreset 2>/dev/null)
    display_server=$!
    trap 'wineserver --kill || true; kill "$display_server"' EXIT
    read -r DISPLAY <&"$number" || fail "Xvfb did not start"
    export DISPLAY=:$DISPLAY
    wineboot --init &>/dev/null
    supply_random_numbers
}

# Rust's standard library imports ProcessPrng from a library that Wine 8 lacks.
supply_random_numbers() {
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ ! -e $library ]] || return 0
    x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
C
}

# The tests need the program too, so this reuses their build and spares a second one.
build_for_trials() {
    cross_cargo test --tests --no-run --quiet
}

step_build() {
    cross_cargo build --release
    echo "built $folder/$TARGET/release/whomp.exe"
}

step_lint() {
    cross_cargo clippy --all-targets -- -D warnings
}

step_test() {
    start_wine
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine cross_cargo test --tests --no-fail-fast
}

step_compare() {
    build_for_trials
    start_wine
    local native=${NATIVE_WHOMP:-$target_dir/debug/whomp} seed
    [[ -n ${NATIVE_WHOMP-} ]] || cargo build --locked
    for seed in 0 7 18446744073709551615; do
        "$native" generate --seed "$seed" "$folder/linux.rlg327" >/dev/null
        wine "$exe" generate --seed "$seed" "Z:$folder/windows.rlg327" >/dev/null
        cmp "$folder/linux.rlg327" "$folder/windows.rlg327"
        same_output "$native" sim hunt --classic --games 10 --json --seed "$seed"
        same_output "$native" sim hunt --rank master --player hasty --games 2 --json --seed "$seed"
        same_output "$native" sim quest --games 2 --json --seed "$seed"
        same_output "$native" sim dungeon --games 10 --json --seed "$seed"
        same_output "$native" sim cave --games 1000 --json --seed "$seed"
        same_output "$native" sim cave --games 20 --map random --fair --json --seed "$seed"
    done
    echo "the same seeds give the same levels and games on both systems"
}

same_output() {
    local native=$1 linux windows
    shift
    linux=$("$native" "$@")
    windows=$(wine "$exe" "$@" </dev/null)
    [[ $linux == "$windows" ]] || fail "whomp $* gives $linux on Linux and $windows on Windows"
}

# Each game ends with a score, which shows that every key arrived.
step_play() {
    build_for_trials
    start_wine
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Local/whomp
    play hunt "--seed 1" "l Right KP_Begin" "R Tab" "resigned.* 3 turns"
    play dungeon "--seed 1" "l Left KP_Begin space L j Escape" "R Tab" "resigned.* 4 turns"
    play cave "--layout 20,14,1,12,2,3" "m 1 3 Return" "s 1 4 Return space" "won.* 2 moves"
    play quest "--seed 1" "space space i Escape" "R Tab" "resigned.* 2 turns"
    echo "all four games play; the screenshots are in $folder"
}

play() {
    local game=$1 options=$2 opening=$3 ending=$4 score=$5 console window
    # shellcheck disable=SC2086 # The options and the keys are lists of words.
    {
        timeout 120 wine wineconsole "$exe" "$game" $options &
        console=$!
        window=$(timeout 60 xdotool search --sync --onlyvisible --class conhost | head -n 1)
        xdotool sleep 5 mousemove --window "$window" 9 9 windowfocus "$window"
        xdotool key --delay 400 $opening sleep 1
        import -window "$window" "$folder/$game.png"
        xdotool key --delay 400 $ending Q
    }
    wait "$console" || fail "the $game did not quit"
    wine "$exe" scores </dev/null | grep -i "$game.*$score" || fail "the $game has no such score"
}

(($# > 0)) || usage
for step; do
    declare -F "step_$step" >/dev/null || usage
done
for step; do
    "step_$step"
done
