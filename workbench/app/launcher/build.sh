# Builds the product for ./rollscope. Each state of the sources gets a folder of its own under target/builds, which
# is never rewritten, so that a new build cannot pull the jars from under a window that is still open.

builds=$home/target/builds
# Within each module. Apart from the tests' output, so that neither build disturbs the other.
output=target/launcher

# The arguments say what to do with each.
find_sources() (
    cd "$home"
    find pom.xml .mvn icons sample-data workbench adapters plugins "$jdk/release" \
        \( -path '*/src/test' -o -name target ! -path '*/src/*' -o -name '.*.sw?' -o -name '*~' \) -prune \
        -o "$@" 2>/dev/null
)

# By content, since a checkout or an unpacked archive can set any modification time.
list_sources() {
    find_sources -type f -exec cksum {} + | LC_ALL=C sort
}

# Sets $build, and reads the sources only if one was touched since the last time: nothing can set a change time back.
recall_build() {
    checked=$home/target/checked
    if { read -r place && read -r build; } 2>/dev/null <"$checked" && [ "$place" = "$home $jdk" ] &&
        touched=$(find_sources -cnewer "$checked" -print) && [ -z "$touched" ]; then
        return
    fi
    # Dated before the reading, so that an edit made meanwhile counts as later.
    true 2>/dev/null >"$checked.$$.date" || { locate_build && return; }
    locate_build
    printf '%s\n' "$home $jdk" "$build" >"$checked.$$"
    touch -r "$checked.$$.date" "$checked.$$"
    mv -f "$checked.$$" "$checked"
    rm -f "$checked.$$.date"
}

# Sets $sources and $build.
locate_build() {
    sources=$(list_sources)
    sum=$(printf '%s\n' "$sources" | cksum)
    build=$builds/${sum%%[!0-9]*}
}

prepare() {
    mkdir -p "$builds" 2>/dev/null && [ -w "$builds" ] || fail "Rollscope has to be built, but $builds is not writable."
    lock
    ensure_built
    [ -e "$build/$mode.ready" ] || train "$build/fx"
    remove_unused_builds
    unlock
}

ensure_built() {
    locate_build
    until [ -d "$build" ]; do
        compile
        compiled=$build
        locate_build
        # Sources that changed meanwhile may be only partly in the jars.
        [ "$build" != "$compiled" ] || gather
    done
}

# A link is made atomically, and names its holder so that the lock of a killed build can be told.
lock() {
    told= unexplained=0
    until ln -sn $$ "$builds/lock" 2>/dev/null; do
        holder=$(readlink "$builds/lock") || holder=
        if [ -z "$holder" ]; then
            unexplained=$((unexplained + 1))
            [ $unexplained -lt 20 ] || fail "Rollscope has to be built, but no link can be made in $builds."
        elif [ "$holder" = $$ ] || { ! kill -0 "$holder" 2>/dev/null && [ ! -d "/proc/$holder" ]; }; then
            [ "$(readlink "$builds/lock")" != "$holder" ] || rm -f "$builds/lock"
        else
            [ -n "$told" ] || echo "Waiting for the build that holds $builds/lock..."
            told=yes
            sleep 1
        fi
    done
    trap unlock EXIT
    trap 'exit 2' HUP INT TERM
}

unlock() {
    trap - EXIT HUP INT TERM
    rm -f "$builds/lock"
}

compile() {
    find_maven
    echo 'Building Rollscope...'
    forget_changed_modules
    if ! (cd "$home" && maven --quiet -Dquick -Dmaven.test.skip -Drollscope.output=$output -Plauncher package) \
        >"$builds/build.log" 2>&1; then
        cat "$builds/build.log"
        fail 'The build failed.'
    fi
}

# Maven goes by times and keeps deleted resources, so a module in which anything changed starts from nothing.
forget_changed_modules() {
    touch "$builds/sources"
    changed=$(printf '%s\n' "$sources" | LC_ALL=C sort - "$builds/sources" | uniq -u | cut -d ' ' -f 3-)
    shared=$(printf '%s\n' "$changed" | grep -v '^[^/][^/]*/[^/]*/' || true)
    for pom in "$home"/*/*/pom.xml "$home"/*/*/*/pom.xml; do
        [ -e "$pom" ] || continue
        module=${pom%/pom.xml}
        case $changed in *"${module#"$home"/}/"*) stale=yes ;; *) stale=$shared ;; esac
        [ -z "$stale" ] || rm -rf "${module:?}/$output"
    done
    rm -rf "$home/workbench/app/$output/dependency"
    printf '%s\n' "$sources" >"$builds/sources"
}

gather() {
    jars=$home/workbench/app/$output
    rm -rf "$builds/new"
    mkdir -p "$builds/new/fx"
    mv "$jars/dependency" "$builds/new/lib"
    cp "$jars"/rollscope-app-*.jar "$builds/new/lib"
    # The JavaFX jars that name no platform are empty.
    mv "$builds/new/lib"/javafx-*-*-*.jar "$builds/new/fx"
    rm -f "$builds/new/lib"/javafx-*.jar
    mv "$builds/new" "$build"
}

# Makes the JVM's ahead-of-time cache, given JavaFX's jars. Without one, everything works and starts more slowly.
train() {
    fx=$1
    set -- "$home/sample-data"
    [ "$mode" = commands ] || set -- "$@" "$fx"/*.jar "$build"/lib/rollscope-*.jar
    if jvm command "-XX:AOTCacheOutput=$build/new.aot" dev.rollscope.app.AotTrainingRun "$@" >"$build/$mode.log" 2>&1; then
        mv "$build/new.aot" "$build/$mode.aot" 2>/dev/null || true
    fi
    : >"$build/$mode.ready"
}

# A recent build may be about to start, so it stays too.
remove_unused_builds() {
    running=$(ps -A -ww -o args= 2>/dev/null) || return 0
    find "$builds" -mindepth 1 -maxdepth 1 -type d -mmin +5 | while read -r old; do
        case "$running $build/" in *"$old/"*) ;; *) rm -rf "$old" ;; esac
    done
}
