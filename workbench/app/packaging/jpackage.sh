# Makes the image and the installer on macOS, or on Windows in Git Bash. Sourced by ./package.

make_packages() {
    input=$out/input
    mkdir "$input"
    cp -R "$jars"/lib/* "$home/sample-data" "$input"
    case $system in
        Darwin) set -- dmg "$out/Rollscope.app" Contents/app : ;;
        *) set -- msi "$out/Rollscope" app ';' --win-console ;;
    esac
    installer=$1 made=$2 app=$2/$3 separator=$4
    shift 4
    mv "$image/runtime" "$out/runtime"
    rmdir "$image"
    options='--enable-native-access=javafx.graphics -Xlog:disable -XX:MaxRAMPercentage=50'
    "$jdk/bin/jpackage" --type app-image --dest "$out" --name Rollscope --runtime-image "$out/runtime" \
        --input "$input" --main-jar "rollscope-app-$version.jar" --main-class dev.rollscope.app.Main \
        --java-options "$options" --java-options '-Drollscope.home=$APPDIR' \
        --java-options '-XX:AOTCache=$APPDIR/rollscope.aot' "$@"
    # The cache must be trained on the class path in the launcher's order.
    class_path=$(tr -d '\r' <"$app/Rollscope.cfg" | sed -n 's/^app.classpath=$APPDIR.//p' | paste -sd "$separator" -)
    (cd "$app" && "$out/runtime/bin/java" $options -XX:AOTCacheOutput=rollscope.aot -cp "$class_path" \
        dev.rollscope.app.AotTrainingRun sample-data rollscope-*.jar)
    # macOS refuses a version that starts with 0.
    [ "$system" = Darwin ] || set -- --app-version "$version" --win-menu --win-dir-chooser
    "$jdk/bin/jpackage" --type "$installer" --dest "$out" --name Rollscope --app-image "$made" "$@"
    rm -rf "$input" "$out/runtime"
}
