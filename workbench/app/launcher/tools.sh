# Finds what building needs. Sourced by ./rollscope and ./run-tests.

fail() {
    printf 'rollscope: %s\n' "$1" >&2
    exit 2
}

# Reads the JDK's release file, since asking java would take longer than the rest of the launcher.
is_jdk() {
    [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while read -r line; do
        case $line in 'JAVA_VERSION="25'[\".-]*) jdk=$1 && return ;; esac
    done <"$1/release"
    return 1
}

# Sets $jdk. ROLLSCOPE_JDK rules out every other place.
find_jdk() {
    if [ -n "${ROLLSCOPE_JDK-}" ]; then
        is_jdk "$ROLLSCOPE_JDK" || fail "ROLLSCOPE_JDK is not a JDK 25: $ROLLSCOPE_JDK. Point it at one, or unset it."
        return
    fi
    for place in "${JAVA_HOME-}" /usr/lib/jvm/* "${SDKMAN_DIR:-${HOME-}/.sdkman}"/candidates/java/*; do
        is_jdk "$place" && return
    done
    javac=$(command -v javac) && javac=$(readlink -f "$javac") && is_jdk "${javac%/bin/javac}" && return
    [ -x /usr/libexec/java_home ] && is_jdk "$(/usr/libexec/java_home -v 25 2>/dev/null)" && return
    fail 'No JDK 25 was found. Install one, such as Temurin 25, and point JAVA_HOME at it.'
}

find_maven() {
    command -v mvn >/dev/null || fail 'Maven was not found. Install Maven 3.8 or later, so that mvn is on the PATH.'
}

# Maven's own libraries use Unsafe, of which JDK 25 would warn on every run.
maven() {
    JAVA_HOME=$jdk MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS-}" mvn --batch-mode "$@"
}

# Java decodes arguments and file names by the locale, and under C or a missing one loses all but ASCII.
use_utf8() {
    case $(locale charmap 2>/dev/null) in ANSI_X3.4-1968 | '') export LC_ALL=C.UTF-8 ;; esac
}
