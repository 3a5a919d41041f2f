#!/usr/bin/env bash
# Checks `cargo install` from the packaged crate and from a git URL. Arguments go to `cargo install`.
#
# It runs away from the checkout, where .cargo/config.toml does not apply.
set -euo pipefail
cd "$(dirname "$0")/.."

checkout=$PWD
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cargo package --quiet --locked --allow-dirty --no-verify --target-dir "$scratch"
cd "$scratch"
tar -xzf package/whomp-*.crate

install_in() {
    local root=$1
    shift
    CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo install --debug --target-dir "$target/cargo-install" \
        --root "$root" "$@"
}

install_in from-crate --path whomp-* "$@"
rm -r whomp-*
"$checkout/scripts/check-plays.sh" from-crate/bin/whomp

install_in from-git --git "file://$checkout" whomp "$@"
"$checkout/scripts/check-plays.sh" from-git/bin/whomp
echo "whomp installs and plays from the crate and from git, with $(cargo --version) $*"
