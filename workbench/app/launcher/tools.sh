# What the shell scripts share: finding a JDK, running Maven, and building the checkout in $home.

# Java decodes arguments and file names by the locale, and under C or a missing one loses all but ASCII.
case $(locale charmap 2>/dev/null) in ANSI_X3.4-1968 | '') export LC_ALL=C.UTF-8 ;; esac

fail() {
    printf 'rollscope: %s\n' "$1" >&2
    exit 2
}

is_jdk() {
    [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[".-]' "$1/release" && jdk=$1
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
    javac=$(command -v javac) && javac=$(readlink -f "$javac") && is_jdk "${javac%/bin/javac*}" && return
    [ -x /usr/libexec/java_home ] && is_jdk "$(/usr/libexec/java_home -v 25 2>/dev/null)" && return
    fail 'No JDK 25 was found. Install one, such as Temurin 25, and point JAVA_HOME at it.'
}

# Maven's own libraries use Unsafe, of which JDK 25 would warn on every run.
maven() {
    command -v mvn >/dev/null || fail 'Maven was not found. Install Maven 3.8 or later, so that mvn is on the PATH.'
    JAVA_HOME=$jdk MAVEN_OPTS="--sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS-}" mvn --batch-mode "$@"
}

# Sets $build. Given `commands` or `window`, it trains that cache too.
build_checkout() {
    "$jdk/bin/java" "$home/workbench/app/launcher/CheckoutBuilder.java" "$home" "$@" </dev/null >&2 || exit 2
    read -r build <"$home/target/builds/current"
    build=$home/target/builds/$build
}

# Sets $build without starting Java, if no source was touched since CheckoutBuilder last looked.
is_built() {
    read -r build <"$home/target/builds/current" && build=$home/target/builds/$build &&
        [ -e "$build/$1.ready" ] && cmp -s "$jdk/release" "$build/release" &&
        touched=$(cd "$home" && find pom.xml .mvn icons sample-data workbench adapters plugins \
            \( -path '*/src/test' -o -name target ! -path '*/src/*' -o -name '.*.sw?' -o -name '*~' \) -prune \
            -o -cnewer target/builds/current -print) && [ -z "$touched" ]
}
