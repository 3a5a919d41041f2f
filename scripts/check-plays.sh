#!/usr/bin/env bash
# Checks that a whomp binary draws a map, takes a turn and saves, in an empty home folder.
set -euo pipefail

whomp=$(realpath "${1:?usage: $0 BINARY}")
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cd "$home"
unset XDG_CONFIG_HOME XDG_DATA_HOME

# shellcheck disable=SC2016 # WHOMP is for the inner shell to expand.
screen=$({ sleep 1 && printf 5Q; } | HOME=$home SHELL=/bin/sh TERM=xterm WHOMP=$whomp timeout 60 \
    script -qec 'stty rows 24 cols 80 && "$WHOMP" dungeon --nummon 0' /dev/null) || true
if [[ $screen != *@* || -z $(find . -name '*.save') ]]; then
    printf 'FAIL: %s did not play; it printed %q\n' "$1" "$screen" >&2
    exit 1
fi
