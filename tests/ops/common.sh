# shellcheck shell=bash
# What the scripts here share: a scratch folder, and processes that end with the script.
set -euo pipefail

scratch=$(mktemp -d)
started=()

clean_up() {
    # The last first, since it may depend on those before it.
    for ((i = ${#started[@]} - 1; i >= 0; i--)); do
        kill "${started[i]}" 2>/dev/null || true
        wait "${started[i]}" || true
    done
    rm -rf "$scratch"
}
trap clean_up EXIT

# background NAME COMMAND...: its output goes to $scratch/NAME.log.
background() {
    local log=$scratch/$1.log
    shift
    "$@" >"$log" 2>&1 &
    started+=($!)
}

# eventually COMMAND...: tries it for a minute.
eventually() {
    for _ in $(seq 300); do
        "$@" >/dev/null 2>&1 && return
        sleep 0.2
    done
    tail -n 5 "$scratch"/*.log >&2
    fail "never succeeded: $*"
}

# url_of NAME: where the daemon that runs in the background under this name listens.
url_of() {
    eventually grep -q 'listening on' "$scratch/$1.log"
    grep -o 'http://.*' "$scratch/$1.log"
}

fail() {
    echo "FAILED: $*" >&2
    exit 1
}
