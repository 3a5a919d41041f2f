#!/usr/bin/env bash
# Checks `cargo install` from the packaged crate, with any arguments given here, and from a git URL.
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

# The manual's own words, with the checkout for its URL.
# shellcheck disable=SC2016 # The backticks are Markdown's.
manual=$(grep -om1 'cargo install [^`]*--git URL[^`]*' "$checkout/docs/install.md")
read -ra words <<<"${manual#cargo install }"
install_in from-git "${words[@]/#URL/file://$checkout}"
"$checkout/scripts/check-plays.sh" from-git/bin/whomp
echo "whomp installs and plays from the crate and from git, with $(cargo --version) $*"
