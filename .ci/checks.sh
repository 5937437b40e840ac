# shellcheck shell=bash disable=SC2034
# What the checks of an installed Ferry share: a temporary folder $work, and ways to say what must hold.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
VERSION=$(sed -n 's|^  <version>\(.*\)</version>|\1|p' bom/pom.xml)
# The first row of the top films example.
BEST_FILM="The Salt Cartographer"

clean_up() {
    local job
    for job in $(jobs -p); do
        kill -- "-$job" 2>/dev/null || kill "$job" 2>/dev/null || true
    done
    wait
    chmod -R u+w "$work"
    rm -rf "$work"
}
trap clean_up EXIT

check() { printf -- '-- %s\n' "$*"; }

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# outcome CODE OUT ERR COMMAND...: it exits with CODE, and each stream holds its text. An empty ERR means silence.
outcome() {
    local code=$1 out=$2 err=$3 files status=0
    shift 3
    files=$(mktemp -d -p "$work")
    "$@" >"$files/out" 2>"$files/err" || status=$?
    if [[ $status != "$code" || $(<"$files/out") != *"$out"* || $(<"$files/err") != *"$err"* ]] ||
        [[ -z $err && -s $files/err ]]; then
        tail -n 30 "$files/out" "$files/err" >&2
        fail "$* should exit with $code, with '$out' on standard output and '$err' on standard error; it gave $status"
    fi
}

# prints TEXT COMMAND...: it succeeds, prints the text, and leaves standard error empty.
prints() { outcome 0 "$1" '' "${@:2}"; }

# await GLOB: until there is such a file.
await() {
    local deadline=$((SECONDS + 300))
    until compgen -G "$1" >/dev/null; do
        ((SECONDS < deadline)) || fail "there is no $1"
        sleep 0.02
    done
}

# kill_at GLOB COMMAND...: kills the command and all that it started, without warning, once there is such a file.
kill_at() {
    set -m
    "${@:2}" </dev/null >/dev/null 2>&1 &
    set +m
    await "$1"
    kill -KILL -- "-$!"
    wait $! 2>/dev/null || true
}

# twice COMMAND...: both at once.
twice() {
    "$@" &
    local first=$!
    "$@" &
    wait $!
    wait $first
}

# count N GLOB
count() {
    [[ $(compgen -G "$2" | wc -l) == "$1" ]] || fail "there should be $1 of $2, but there are: $(compgen -G "$2")"
}

is_private() {
    [[ $(stat -c %a "$1") == 700 ]] || fail "$1 is not private"
}
