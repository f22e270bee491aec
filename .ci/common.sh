# shellcheck shell=bash
# What the scripts here share. It leaves them in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Any other choice of packages would have other features, and build the library again.
build_the_tests() { cargo test --locked --workspace --no-run "$@"; }

# Installs those of these Debian packages that are missing.
need() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${LEAN:+--no-install-recommends} "${missing[@]}" >/dev/null
}

need_other_systems() {
    # Wine recommends a whole desktop.
    LEAN=1 need gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64 zip unzip
}

# Gives Wine a C: drive of its own in this folder. `stop_wine` must follow.
start_wine() {
    # Without Mono and Gecko, it does not offer to download them.
    export WINEPREFIX=$1/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    mkdir "$WINEPREFIX"
    wineserver --persistent
    wine wineboot --init &>/dev/null
    x86_64-w64-mingw32-gcc -Wall -Wextra -Werror -shared .ci/bcryptprimitives.c \
        -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}

stop_wine() { [[ -z ${WINEPREFIX:-} ]] || { wineserver --kill && wineserver --wait; } || true; }

# Input that plays whole games whatever the hands are, with each line ended by $1.
every_rank() {
    for _ in {1..100}; do printf "%s$1" 2 3 4 5 6 7 8 9 10 J Q K A y; done
}

# The command runs another system's build of c-harness/tests/same_everywhere.c.
expect_our_own_games() {
    local ours theirs
    ours=$(c-harness/build/release/same-everywhere)
    theirs=$("$@")
    [[ $ours == *expert* && $theirs == "$ours" ]] || fail "that system plays other games"
}

# Installs the Python package from $1 into a new environment at $2.
try_without_the_extras() {
    python3 -m venv "$2"
    "$2/bin/pip" install -q "$1"
    "$2/bin/python" -c 'import gofish; print(gofish.evaluate("expert", "random", games=100))'
    { "$2/bin/python" -c 'import gofish; gofish.envs.aec()' 2>&1 || true; } | grep 'needs pettingzoo'
}

times=()
step() {
    local start=$SECONDS
    printf '\n== %s\n' "$*"
    "$@"
    times+=("$(printf '%5d s  %s' $((SECONDS - start)) "$*")")
    echo "${times[-1]}"
}

print_the_times() {
    printf '\n== Times\n'
    printf '%s\n' "${times[@]}"
    printf '%5d s  in all\n' $SECONDS
}
