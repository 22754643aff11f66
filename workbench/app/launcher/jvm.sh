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
