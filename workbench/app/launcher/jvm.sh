# How the JVM is started, the same for a run and for the training that makes its cache. Sourced by ./rollscope.

# The first argument is `exec` or `command`; the rest go to java.
jvm() {
    how=$1
    shift
    if [ "$mode" = window ]; then
        set -- --enable-native-access=javafx.graphics -Drollscope.window=true "$@"
        # A package has JavaFX in its runtime, since a cache that names a module path cannot be moved.
        [ ! -d "$build/fx" ] || set -- --module-path "$build/fx" --add-modules javafx.controls "$@"
    else
        # Two collectors are an error, so the user's replaces ours.
        case "${ROLLSCOPE_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-}" in
            *-XX:+Use*GC*) ;;
            *) set -- -XX:+UseParallelGC "$@" ;;
        esac
    fi
    # Spelled out, since the JVM expands a * in the folder's own order and the cache holds for one order only.
    set +f
    class_path=
    for jar in "$build"/lib/*.jar; do class_path=$class_path${class_path:+:}$jar; done
    # The JVM's own messages would go to standard output, and a cache that does not fit is worth none.
    "$how" "$jdk/bin/java" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:MaxRAMPercentage=50 \
        "-Drollscope.home=$home" --class-path "$class_path" "$@"
}

# Sets $mode. Only speed rests on this guess: every command also runs in the window's JVM.
guess_mode() {
    case ${1-} in
        -h | --help | --version) mode=commands ;;
        '' | -*) mode=window ;;
        *) if [ -e "$1" ]; then mode=window; else mode=commands; fi ;;
    esac
}

# Up to this many kB of logs, a command ends before the optimising compiler has paid for the core that it takes.
small_kb=80000

reads_little() {
    case ${1-} in diff | stats | state | trace | check | convert | report | extract) shift ;; *) return 1 ;; esac
    for word; do
        shift
        # A pipe may hold any amount.
        [ ! -p "$word" ] || return 1
        [ ! -e "$word" ] || set -- "$@" "$word"
    done
    [ $# -gt 0 ] || return 0
    total=$(du -skcL -- "$@" 2>/dev/null) || return 1
    total=${total##*
}
    [ "${total%%[!0-9]*}" -lt $small_kb ]
}

start() {
    quick=
    if reads_little "$@"; then quick=-XX:TieredStopAtLevel=1; fi
    cache=
    [ ! -s "$build/$mode.aot" ] || cache=-XX:AOTCache=$build/$mode.aot
    # The options are split into words but are no patterns.
    set -f
    jvm exec ${cache:+"$cache"} $quick ${ROLLSCOPE_OPTS-} dev.rollscope.app.Main "$@"
}
