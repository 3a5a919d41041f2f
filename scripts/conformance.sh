#!/usr/bin/env bash
# Runs whomp over folders of the course's files.
#
# Every NAME.rlg327 under DIR must load or be refused with a cause, and saving must not change it.
# Every NAME.distances must be exactly what `whomp show` prints for the NAME.rlg327 beside it,
# and `whomp compare` must find it right.
#
# Two more folders are used if they lie in DIR or beside it. In `descriptions`, each file must get
# the verdict of its row in EXPECTED.tsv, and must play as a quest if it has a sound record, or else
# be refused. In `caves`, each NAME.txt must play as the classic cave.
set -euo pipefail

if [[ $# -ne 2 || ! -f $1 || ! -x $1 || ! -d $2 ]]; then
    echo "usage: $0 BINARY DIR" >&2
    exit 2
fi
# With its folder spelled out, the shell cannot take the binary for one on the PATH.
whomp=$(dirname -- "$1")/$(basename -- "$1")
folder=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

sound=0 faulty=0 refused=0 saved=0 matched=0 described=0 quests=0 quests_refused=0 caves=0 failures=0

fail() {
    echo "FAIL $1: $2" >&2
    failures=$((failures + 1))
}

check_dungeon() {
    local file=$1 report checked=0 shown=0
    report=$("$whomp" check -- "$file" 2>&1) || checked=$?
    "$whomp" show -- "$file" >/dev/null 2>&1 || shown=$?
    case "$checked $shown $report" in
        "0 0 "*": sound: "*) sound=$((sound + 1)) ;;
        "1 0 "*": faulty: "*"fault: byte "*) faulty=$((faulty + 1)) ;;
        "1 1 "*": refused: byte "* | "1 1 whomp: "*) refused=$((refused + 1)) ;;
        *) fail "$file" "check exited with $checked and show with $shown: $report" ;;
    esac
    check_round_trip "$file" "$checked"
}

# The game saves only on a terminal, which `script` lends it. Only a sound file is sure to be played.
check_round_trip() {
    local file=$1 checked=$2 copy=$scratch/copy played=0
    rm -f "$copy"
    local call
    printf -v call '%q ' "$whomp" dungeon --load "$file" --save "$copy"
    HOME=$scratch SHELL=$BASH TERM=xterm script -qec "$call" /dev/null <<<Q >"$scratch/errors" 2>&1 ||
        played=$?
    if ((played > 2)); then
        fail "$file" "the game exited with $played: $(cat "$scratch/errors")"
    elif cmp -s -- "$file" "$copy"; then
        saved=$((saved + 1))
    elif [[ -e $copy ]]; then
        fail "$file" "--load with --save changed it"
    elif ((checked == 0)); then
        fail "$file" "--load with --save wrote nothing: $(cat "$scratch/errors")"
    fi
}

check_distances() {
    local answer=$1 position
    position=$(sed -n '1s/^PC is at (y, x): //p' "$answer")
    if ! "$whomp" show --distances --pc "$position" -- "${answer%.distances}.rlg327" \
        >"$scratch/maps" 2>"$scratch/errors"; then
        fail "$answer" "$(cat "$scratch/errors")"
    elif ! cmp -s "$scratch/maps" "$answer"; then
        fail "$answer" "the maps differ"
    elif ! "$whomp" compare --pc "$position" -- "${answer%.distances}.rlg327" "$answer" \
        >"$scratch/errors" 2>&1; then
        fail "$answer" "$(cat "$scratch/errors")"
    else
        matched=$((matched + 1))
    fi
}

# A row has a file, its kind, its sound and discarded records, and the first cause of each discard.
check_descriptions() {
    local table=$1 name kind sound discarded causes file report found
    while IFS=$'\t' read -r name kind sound discarded causes; do
        file=$(dirname -- "$table")/$name
        report=$("$whomp" check -- "$file" 2>&1) || true
        found=$(sed -n 's/^  fault: line [0-9]* (record at \([0-9]*\)): \([^:,]*\).*/\1: \2/p' \
            <<<"$report" | awk -F: '!seen[$1]++ { printf "%s%s", (n++ ? "; " : ""), $0 }')
        if [[ $report == *": $sound $kind"*", $discarded discarded"* && ${found:--} == "$causes" ]]
        then
            described=$((described + 1))
        else
            fail "$file" "expected $sound sound and $discarded discarded ($causes): $report"
        fi
        check_quest "$file" "$kind" "$sound"
    done < <(tail -n +2 "$table")
}

# Plays to the end under both sets of rules. The scratch home keeps ~/.rlg327 out of it.
check_quest() {
    local file=$1 kind=$2 sound=$3 rules report status
    for rules in "" --course; do
        status=0
        report=$(HOME=$scratch "$whomp" sim quest $rules "--${kind}s=$file" --games 2 --seed 1 2>&1) ||
            status=$?
        if ((sound == 0)) && [[ $status == 1 && $report == *"no $kind in it is sound"* ]]; then
            quests_refused=$((quests_refused + 1))
        elif ((sound > 0)) && [[ $status == 0 && $report == *", stuck 0"* ]]; then
            quests=$((quests + 1))
        else
            fail "$file" "sim quest $rules exited with $status: $report"
        fi
    done
}

# Starts a game in each room in turn, which prints every tunnel.
play_cave() {
    local room
    for room in {1..20}; do
        "$whomp" cave --map "$1" --seed 1 --layout \
            "$room$(for step in 1 2 3 4 5; do printf ',%s' $(((room + step - 1) % 20 + 1)); done)" \
            </dev/null 2>"$scratch/errors" || return
    done
}

check_cave() {
    if play_cave "$1" >"$scratch/game" && play_cave classic | cmp -s - "$scratch/game"; then
        caves=$((caves + 1))
    else
        fail "$1" "it is not the classic cave: $(cat "$scratch/errors")"
    fi
}

while IFS= read -r -d '' file; do
    case $file in
        *.rlg327) check_dungeon "$file" ;;
        *.distances) check_distances "$file" ;;
    esac
done < <(find -L "$folder" -type f -print0)

for parent in "$folder" "$folder/.."; do
    if [[ -f $parent/descriptions/EXPECTED.tsv ]]; then
        check_descriptions "$parent/descriptions/EXPECTED.tsv"
    fi
    for file in "$parent"/caves/*.txt; do
        [[ ! -f $file ]] || check_cave "$file"
    done
done

if ((sound + faulty + refused + described + caves + failures == 0)); then
    fail "$folder" "it holds no .rlg327 file"
fi
echo "dungeon files: $sound sound, $faulty faulty, $refused refused"
echo "round trips: $saved identical"
echo "distance maps: $matched match"
echo "description files: $described agree"
echo "quests: $quests play, $quests_refused refused"
echo "caves: $caves classic"
echo "failures: $failures"
((failures == 0))
