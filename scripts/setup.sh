# Shared by ./run, ./check, bench/run and .ci/run, which set $root. All output goes to stderr.

# Prints the packages of the given jobs that are not installed.
missing_packages() {
    local job package test
    while read -r job package test; do
        if [[ " $* " == *" $job "* ]] && ! eval "$test" </dev/null >/dev/null 2>&1; then
            printf '%s ' "$package"
        fi
    done <"$root/scripts/packages.txt"
}

# Prints the jobs whose packages `./check --all` needs, one a line.
test_jobs() {
    awk '!/^#/ && NF && $1 != "lint" && !seen[$1]++ { print $1 }' "$root/scripts/packages.txt"
}

# Installs what the given jobs lack, or lists it and exits.
need_packages() {
    local missing sudo=()
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    if ((EUID != 0)); then
        sudo=(sudo)
        [[ -t 0 ]] || sudo+=(-n)
    fi
    if command -v apt-get >/dev/null && command -v "${sudo[0]:-env}" >/dev/null; then
        echo "Installing Debian packages: $missing" >&2
        local apt=("${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
        "${apt[@]}" update </dev/null >&2 || true
        # shellcheck disable=SC2086
        "${apt[@]}" install -y --no-install-recommends $missing </dev/null >&2 && return 0
    fi
    echo "These Debian packages, or their like, are needed and could not be installed:" >&2
    echo "    sudo apt-get install $missing" >&2
    exit 2
}

# configure FOLDER [OPTION...]: sets a build folder up, unless that is done.
configure() {
    local folder=$1 log
    shift
    [[ ! -f $folder/build.ninja ]] || return 0
    rm -rf "$folder"
    if ! log=$(meson setup "$folder" "$root" --prefix "$folder/prefix" --libdir lib "$@" 2>&1); then
        echo "$log" >&2
        exit 2
    fi
}

# Brings build/release and its installed copy, build/release/prefix, up to date.
build_release() {
    local folder=$root/build/release
    local stamp=$folder/prefix/.installed
    if [[ -f $stamp && ! $folder/.ninja_log -nt $stamp ]] &&
        [[ $(ninja -C "$folder" -n 2>/dev/null) == *"no work to do"* ]]; then
        return 0
    fi
    mkdir -p "$root/build"
    (
        flock 9
        [[ -f $stamp && ! $root/scripts/packages.txt -nt $stamp ]] || need_packages run
        configure "$folder"
        ninja -C "$folder" >&2 || exit 2
        meson install -C "$folder" --no-rebuild --only-changed --quiet >&2 || exit 2
        touch "$stamp"
    ) 9>"$root/build/.lock" || exit
}
