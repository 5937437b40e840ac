# shellcheck shell=sh disable=SC2034,SC2154
# Where the launcher keeps what it makes, for bin/ferry and bin/prepare.sh. They set $root and $java.
#
#   $cache    target/launcher in a clone, and else the user's own folder
#   $build    in $cache, for one state of Ferry's code. It holds Spark and, in a clone, $lib
#   $start    in $build, for one JVM: the jars with DuckDB's library unpacked, and their class-data archive

# The exit code of bin/prepare.sh, and of its lock, when the cache cannot be written.
UNWRITABLE=6

clone=false
[ -f "$root/pom.xml" ] && clone=true
lib=$root/lib

say() {
    printf 'ferry: %s\n' "$*" >&2
}

# fail CODE MESSAGE
fail() {
    say "$2"
    exit "$1"
}

# Sets $cache and makes it, and fails if there can be none that is the user's alone. Code is loaded from it.
# shellcheck disable=SC3067 # Every sh has -O.
find_cache() {
    if $clone; then
        cache=$root/target/launcher
        # Its mode is not checked: who can change target/ can change the sources, and some mounts have no modes.
        [ -d "$cache" ] || { mkdir -p "$root/target" && (umask 077 && mkdir -p "$cache"); } 2>/dev/null
        [ -d "$cache" ] && [ -x "$cache" ]
        return
    fi
    case ${XDG_CACHE_HOME:-} in
        /*) cache=$XDG_CACHE_HOME/ferry ;;
        # HOME may be /tmp or, under sudo, someone else's.
        *) [ -O "${HOME:-}" ] && cache=$HOME/.cache/ferry || return 1 ;;
    esac
    case $cache in *:*) return 1 ;; esac
    [ -d "$cache" ] || (umask 077 && mkdir -p "$cache") 2>/dev/null
    [ -O "$cache" ] || return 1
    case $(ls -ld "$cache") in
        drwx--[-S]---*) ;;
        drwx?-??-?*) chmod 700 "$cache" 2>/dev/null ;;
        *) return 1 ;;
    esac
}

# The name of $build for the archive that is unpacked in the given folder.
build_name() {
    sum=$({ cat "$1/lib/version.txt" && LC_ALL=C wc -c "$1"/lib/*.jar; } 2>&1 | cksum)
    name=build.${sum%%[!0-9]*}
}

# The name of $start for the given java. It has links to $lib, so a clone that has moved gets another.
start_name() {
    # shellcheck disable=SC2012 # Only ls gives a size and a time on every system.
    sum=$(LC_ALL=C TZ=UTC0 ls -Lnid -- "$1" "$lib/ferry.jar" 2>&1 | cksum)
    name=start.${sum%%[!0-9]*}
}

# Sets $build, $lib and $start, which need not exist. Fails in a clone that has never been built.
find_folders() {
    if $clone; then
        [ -f "$cache/current" ] && read -r name <"$cache/current" || return 1
        lib=$cache/$name/lib
    else
        build_name "$root"
    fi
    build=$cache/$name
    start_name "$java"
    start=$build/$name
}

# Whether $lib is there, and no source has changed since its build began.
is_built() {
    $clone || return 0
    # Folders count too, since deleting a file changes nothing else.
    [ -f "$lib/ferry.jar" ] && [ -z "$(cd "$root" &&
        find pom.xml ./*/pom.xml consumer/*/pom.xml ./*/src/main consumer/*/src/main \
            -path './tests/*' -prune -o -newer "$build/began" -print 2>&1)" ]
}

# Whether $start is whole, or could not be made less than an hour ago.
has_start() {
    [ -f "$start/classes.jsa" ] || [ -n "$(find "$start.failed" -mmin -60 2>/dev/null)" ]
}
