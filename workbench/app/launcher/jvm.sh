# How the JVM is started, the same for a run and for the training that makes its cache. Sourced by ./rollscope.

# The first argument is `exec` or `command`; the rest go to java.
jvm() {
    how=$1
    shift
    if [ "$mode" = window ]; then
        set -- --module-path "$build/fx" --add-modules javafx.controls --enable-native-access=javafx.graphics "$@"
    else
        # Two collectors are an error, so the user's replaces ours.
        case "${ROLLSCOPE_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-}" in
            *-XX:+Use*GC*) ;;
            *) set -- -XX:+UseParallelGC "$@" ;;
        esac
    fi
    # The JVM's own messages would go to standard output, and a cache that does not fit is worth none.
    "$how" "$jdk/bin/java" -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:MaxRAMPercentage=50 \
        "-Drollscope.home=$home" --class-path "$build/lib/*" "$@"
}

# Sets $mode. Only speed rests on this guess: every command also runs in the window's JVM.
guess_mode() {
    case ${1-} in
        -h | --help | --version) mode=commands ;;
        '' | -*) mode=window ;;
        *) if [ -e "$1" ]; then mode=window; else mode=commands; fi ;;
    esac
}

start() {
    cache=
    [ ! -s "$build/$mode.aot" ] || cache=-XX:AOTCache=$build/$mode.aot
    # The options are split into words but are no patterns.
    set -f
    jvm exec ${cache:+"$cache"} ${ROLLSCOPE_OPTS-} dev.rollscope.app.Main "$@"
}
