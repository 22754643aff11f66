# Makes the application and its installer on macOS, or on Windows in Git Bash. Sourced by ./package.

set --
case $system in
    Darwin)
        image=$out/Rollscope.app app=Contents/app runtime=Contents/runtime/Contents/Home
        program=Contents/MacOS/Rollscope
        ;;
    Linux) image=$out/Rollscope app=lib/app runtime=lib/runtime program=bin/Rollscope ;;
    *) image=$out/Rollscope app=app runtime=runtime program=Rollscope.exe && set -- --win-console ;;
esac

# One launcher serves the commands too, so it must not start JavaFX early. It cannot read argument files.
options=$(grep -h '^-' "$launcher/jvm.args" "$launcher/window.args" | grep -v rollscope.window | tr '\n' ' ')

# jpackage would put every jar that it sees on the class path, so the others are added afterwards.
mkdir -p "$out/input/lib"
cp "$build/lib/rollscope.jar" "$out/input/lib"
"$jdk/bin/jpackage" --type app-image --dest "$out" --name Rollscope --runtime-image "$out/runtime" \
    --input "$out/input" --main-jar lib/rollscope.jar --main-class dev.rollscope.app.Main --java-options "$options" \
    --java-options '-Drollscope.home=$APPDIR' --java-options '-XX:AOTCache=$APPDIR/window.aot' "$@"
rm -rf "$out/input" "$out/runtime"
cp -R "$build/lib" "$home/sample-data" "$home/LICENSE" "$image/$app"
train "$image/$runtime" "$image/$app" window
chmod u+w "$image/$app/window.aot"
# The added files broke the ad hoc signature that jpackage made.
[ "$system" != Darwin ] || codesign --force --sign - "$image"
check_cache "$image/$program"

# hdiutil and tar keep the jars' times, which the cache needs. jpackage's installers do not.
case $system in
    Darwin) hdiutil create -quiet -volname Rollscope -srcfolder "$image" "$out/Rollscope-$version.dmg" ;;
    Linux) ;;
    *)
        (cd "$out" && tar -czf "rollscope-$version-windows-$(uname -m).tar.gz" Rollscope)
        "$jdk/bin/jpackage" --type msi --dest "$out" --name Rollscope --app-image "$image" --app-version "$version" \
            --win-menu --win-dir-chooser
        ;;
esac
