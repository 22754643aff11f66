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
    # The Zstandard library uses Unsafe, of which the JVM would warn.
    "$how" "$jdk/bin/java" --sun-misc-unsafe-memory-access=allow -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData \
        -XX:MaxRAMPercentage=50 "-Drollscope.home=$home" --class-path "$class_path" "$@"
}

# Sets $mode. Only speed rests on this guess: every command also runs in the window's JVM.
guess_mode() {
    case ${1-} in
        -h | --help | --version) mode=commands ;;
        '' | -*) mode=window ;;
        *) if [ -e "$1" ]; then mode=window; else mode=commands; fi ;;
    esac
}

# Up to this many kB of logs, the optimising compiler does not pay for the core that it takes. The window has far more
# code to warm up than a command, and the CSV parser gains far sooner than the others.
small_command_kb=160000
small_window_kb=2000000
small_table_kb=20000

reads_little() {
    case $mode:${1-} in
        window:*) small_kb=$small_window_kb ;;
        *:diff | *:stats | *:state | *:trace | *:check | *:convert | *:report | *:extract)
            small_kb=$small_command_kb
            shift
            ;;
        *) return 1 ;;
    esac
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
    total=${total%%[!0-9]*}
    [ "$total" -ge $small_table_kb ] || return 0
    [ "$total" -lt $small_kb ] && [ -z "$(find -L "$@" -name '*.[ct]sv' -size +1000k 2>/dev/null)" ]
}

start() {
    # With less inlining, it has the hot loops ready sooner and takes a third less of a core.
    compiler='-XX:FreqInlineSize=60 -XX:InlineSmallCode=500'
    # The lab computes for long enough to want all of it.
    [ "${1-}" != lab ] || compiler=
    if reads_little "$@"; then
        compiler=-XX:TieredStopAtLevel=1
        # Compiling all that the rehearsal ran would hold up the first paint.
        [ "$mode" != window ] || compiler="$compiler -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining"
    fi
    cache=
    [ ! -s "$build/$mode.aot" ] || cache=-XX:AOTCache=$build/$mode.aot
    # The options are split into words but are no patterns.
    set -f
    jvm exec ${cache:+"$cache"} $compiler ${ROLLSCOPE_OPTS-} dev.rollscope.app.Main "$@"
}
