#!/bin/sh
# Fails, saying how to get one without root, unless the given cargo is new enough to build whomp.
set -eu
cd "$(dirname "$0")/.."

needed=$(sed -n 's/^rust-version = "1\.\([0-9]*\).*/\1/p' Cargo.toml)
found=$("$@" --version 2>/dev/null | sed -n 's/^cargo 1\.\([0-9]*\).*/\1/p')
[ "${found:-0}" -lt "$needed" ] || exit 0

if [ -n "$found" ]; then here="this one is 1.$found"; else here="\`$*\` does not run"; fi
cat >&2 <<ADVICE
whomp needs Rust 1.$needed or later, and $here.
This installs one in your home folder, without root:

    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal
    . ~/.cargo/env

If you have rustup already, the second line or \`rustup update stable\` is enough.
ADVICE
exit 1
