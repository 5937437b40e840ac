# shellcheck shell=sh
# prepare.sh ROOT JAVA SPARK: makes what the cache lacks. bin/ferry runs it, under the cache's lock.
# A part counts only once its last step, a rename, is done. So a run that is killed leaves nothing that is used.
set -eu
root=$1 java=$2 spark=$3
# shellcheck source=bin/cache.sh
. "$root/bin/cache.sh"

trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

# need_maven REASON
need_maven() {
    command -v "${MVN:-mvn}" >/dev/null ||
        fail 5 "missing input: $1, but there is no ${MVN:-mvn}; install Maven 3.8 or later"
}

maven() (
    cd "$root" && "${MVN:-mvn}" -B -q -Dmaven.test.skip=true "$@"
) >"$cache/maven.log" 2>&1

# fail_with_log CODE MESSAGE
fail_with_log() {
    say "$2; the log is $cache/maven.log, which ends:"
    tail -n 20 "$cache/maven.log" >&2
    exit "$1"
}

# Each build is a folder of its own, so a running Ferry and a plain `mvn` never disturb each other.
build_clone() {
    need_maven "Ferry has to be built"
    say "building with Maven (on first use, and when the sources have changed)"
    previous=${build:-}
    build=$(mktemp -d "$cache/build.XXXXXX")
    : >"$build/began"
    if ! maven -am -pl cli "-Dferry.launcher=$build" package || ! cp "$root/cli/target/ferry.jar" "$build/lib/"; then
        rm -rf "$build"
        fail_with_log 70 "internal error: the build failed"
    fi
    printf '%s\n' "${build##*/}" >"$cache/next"
    mv -f "$cache/next" "$cache/current"
    # The previous build stays, for the runs that still use it.
    for old in "$cache"/build.??????; do
        [ "$old" = "$build" ] || [ "$old" = "$previous" ] || rm -rf "$old"
    done
    find_folders
}

# prune NAMER FOLDER...: deletes each folder that is a week old and whose origin would now get another name.
prune() {
    namer=$1
    shift
    for old; do
        if [ -n "$(find "$old/origin" -mtime +6 2>/dev/null)" ]; then
            $namer "$(cat "$old/origin")"
            [ "$name" = "${old##*/}" ] || rm -rf "$old"
        fi
    done
}

# Unpacks DuckDB's library, and archives the classes that a typical run loads.
make_start() {
    mkdir "$start" && printf '%s\n' "$java" >"$start/origin" &&
        "$java" "@$root/bin/jvm.options" -cp "$lib/ferry.jar" dev.ferry.cli.MakeStart "$lib" "$start" &&
        "$java" "@$root/bin/jvm.options" "-XX:DumpLoadedClassList=$start/classes.txt" \
            "-Dferry.options=$start/options.txt" -jar "$start/ferry.jar" run "$root/plans/examples/topfilms/topfilms.proto" &&
        "$java" "@$root/bin/jvm.options" -Xshare:dump "-XX:SharedClassListFile=$start/classes.txt" \
            "-XX:SharedArchiveFile=$start/next.jsa" -cp "$start/ferry.jar" &&
        mv -f "$start/next.jsa" "$start/classes.jsa"
}

# Gathers the engine and Spark's jars in the given folder. An archive holds the engine, and a clone builds it.
gather_spark() {
    if $clone; then
        maven -am -Pspark -pl consumer/spark "-Dferry.spark.folder=$1" package
    else
        maven -f "$lib/spark/archive/spark/fetch.xml" -DincludeScope=runtime "-DoutputDirectory=$1" \
            dependency:copy-dependencies && cp "$lib/spark/ferry-spark.jar" "$1/"
    fi
}

fetch_spark() {
    need_maven "Spark has to be fetched"
    say "fetching Spark with Maven (on its first use, about 250 MB)"
    rm -rf "$build/spark.next"
    gather_spark "$build/spark.next" || fail_with_log 5 "missing input: Spark could not be fetched"
    mv "$build/spark.next" "$build/spark"
}

find_cache || exit $UNWRITABLE
# Another run may have done the work while this one waited.
{ find_folders && is_built; } || build_clone
if ! $clone && [ ! -s "$build/origin" ]; then
    prune build_name "$cache"/build.*
    { mkdir -p "$build" && printf '%s\n' "$root" >"$build/origin"; } 2>/dev/null || exit $UNWRITABLE
fi
if ! has_start; then
    prune start_name "$build"/start.*
    rm -rf "$start" "$start.failed"
    # Where it fails, as on a full disk or one that runs no programs, Ferry starts from $lib.
    { make_start >"$start.log" 2>&1 || { rm -rf "$start" && mv "$start.log" "$start.failed"; }; } 2>/dev/null ||
        exit $UNWRITABLE
    rm -f "$start.log"
fi
! $spark || [ -d "$build/spark" ] || fetch_spark
