#!/usr/bin/env bash
# Checks the Makefile itself, on a project of one line, so that it takes seconds.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch"/{src,scripts,.cargo}
cp Makefile "$scratch"
cp scripts/need-rust.sh "$scratch/scripts"
sed '/^$/q' Cargo.toml >"$scratch/Cargo.toml"
cd "$scratch"
echo 'fn main() { println!("it ran"); }' | tee src/main.rs >build.rs
cargo generate-lockfile --quiet --offline
unset CARGO_TARGET_DIR CARGO_BUILD_TARGET_DIR
export CARGO_TERM_QUIET=true

# The first argument must be in what the rest print.
expect() {
    local wanted=$1 said
    shift
    said=$("$@" 2>&1) || true
    [[ $said == *"$wanted"* ]] || { echo "FAIL: no \"$wanted\" from $*: $said" >&2 && exit 1; }
}

# Builds with the given variables, and installs with none of them and no cargo, as under sudo.
build_into() {
    local folder=$1
    shift
    rm -rf whomp installed
    expect "it ran" env "$@" make run
    expect "$folder/release/whomp" readlink whomp
    make --silent install CARGO=false prefix="$scratch/installed" >/dev/null
    expect "it ran" installed/bin/whomp
}

host=$(rustc -vV | sed -n 's/^host: //p')
build_into target
build_into "one place" CARGO_TARGET_DIR="one place"
build_into another CARGO_BUILD_TARGET_DIR=another
build_into "target/$host" CARGO_BUILD_TARGET="$host"
printf '[build]\ntarget-dir = "configured"\n' >.cargo/config.toml
build_into configured

# BSD make takes GNU make's functions for empty variables, and says nothing.
rm -r whomp installed
bmake -s install HOME="$scratch" 'PREFIX=~/by bmake' >/dev/null
expect "it ran" "by bmake/bin/whomp"

expect "test result: ok" make check
printf '#!/bin/sh\necho cargo 1.65.0\n' >old-cargo && chmod +x old-cargo
expect "this one is 1.65" make CARGO=./old-cargo
expect "without root" make test CARGO=no-such-cargo
echo "make follows the target folder, and says how to get Rust"
