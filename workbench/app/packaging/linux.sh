# Makes the image, the tarball and the deb. Sourced by ./package.

make_deb() {
    root=$out/deb
    mkdir -p "$root/DEBIAN" "$root/opt" "$root/usr/bin" "$root/usr/share/applications" \
        "$root/usr/share/icons/hicolor/scalable/apps" "$root/usr/share/doc/rollscope"
    cp -a "$image" "$root/opt/rollscope"
    ln -s /opt/rollscope/rollscope "$root/usr/bin/rollscope"
    cp "$packaging/rollscope.desktop" "$root/usr/share/applications"
    cp "$home/icons/rollscope.svg" "$root/usr/share/icons/hicolor/scalable/apps"
    cp "$home/LICENSE" "$root/usr/share/doc/rollscope/copyright"
    cat >"$root/DEBIAN/control" <<END
Package: rollscope
Version: $version
Architecture: $(dpkg --print-architecture)
Maintainer: Rollscope maintainers
Installed-Size: $(du -sk "$root" | cut -f 1)
Depends: libc6, libgtk-3-0 | libgtk-3-0t64, libxtst6, fontconfig
Recommends: fonts-noto-cjk
Section: devel
Priority: optional
Description: Workbench for debugging lockstep and rollback netcode
 Finds the first frame on which a game's peers differ, and names the cause.
END
    chmod -R go=rX "$root"
    (unset SOURCE_DATE_EPOCH && dpkg-deb --root-owner-group -Zgzip --build "$root" "$out" >/dev/null)
    rm -rf "$root"
}

# Not with jpackage, whose installers change the jars' times and so spoil the caches. tar and dpkg keep them.
image=$out/rollscope
mkdir -p "$image/launcher"
mv "$out/runtime" "$image"
cp -R "$build/lib" "$home/sample-data" "$home/docs" "$home/LICENSE" "$home/README.md" "$home/rollscope" "$image"
cp "$launcher/tools.sh" "$launcher"/*.args "$image/launcher"
train "$image/runtime" "$image" commands
train "$image/runtime" "$image" window
chmod -R u+w,go=rX "$image"
check_cache "$image/rollscope"

tar -C "$out" --owner=0 --group=0 -czf "$out/rollscope-$version-linux-$(uname -m).tar.gz" rollscope
if command -v dpkg-deb >/dev/null; then make_deb; else echo 'No deb was made, because dpkg-deb is missing.'; fi
