#!/usr/bin/env bash
# Makes what the VM boots, in target/tools/vm: a Debian arm64 disk that has the package's
# dependencies but not the package, a kernel, an initrd and the kernel's GPIO simulator.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
. "$(dirname "$0")/../../scripts/cross/common.sh"
vm=$tools/vm

"$repo/scripts/install-packages.sh" arch-test cpio dosfstools e2fsprogs kmod python3-venv qemu-user-static xz-utils
if [ ! -e "$tools/python/ready" ]; then
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install -q -r "$repo/tests/vm/requirements.txt"
    touch "$tools/python/ready"
fi
unpack_qemu
[ ! -e "$vm/root.img" ] || exit 0
unpack kernel trixie arm64 linux-image-arm64,linux-headers-arm64,busybox-static
[ "$(id -u)" -eq 0 ] || exec sudo "$0"
PATH=$PATH:/usr/sbin
mkdir -p "$vm"
cd "$vm"
release=$(ls "$tools/kernel/usr/lib/modules")

make_root() {
    local fonts
    fonts=$(grep -o 'fonts-[a-z-]*' "$repo/scripts/install-packages.sh")
    rm -rf root.part
    "$repo/tests/vm/with-arm64.sh" mmdebstrap --quiet --mode=root --skip=chroot/mount --arch=arm64 --variant=essential \
        --dpkgopt='path-exclude=/usr/share/doc/*' --dpkgopt='path-exclude=/usr/share/locale/*' \
        --include=systemd-sysv,udev,dbus,kmod,e2fsprogs,polkitd,tzdata --include="$fonts" \
        --include=libsdl2-2.0-0,libegl1,libgles2,libgl1-mesa-dri trixie root.part
    echo cabinet >root.part/etc/hostname
    mv root.part root
}

# Debian's kernel leaves gpio-sim out, so it is built as a module from Debian's kernel source.
make_gpio_simulator() {
    local series=${release%.*} build=$tools/kbuild
    unpack kbuild trixie "$host,arm64" "bash,dash,coreutils,sed,grep,findutils,diffutils,mawk,make,gcc-14-aarch64-linux-gnu,linux-kbuild-${release%-arm64},linux-source-$series"
    mkdir -p "$build/module" "$build/tmp" "$build/dev"
    tar -xf "$build/usr/src/linux-source-$series.tar.xz" -C "$build/module" --strip-components=3 \
        --occurrence "linux-source-$series/drivers/gpio/gpio-sim.c" "linux-source-$series/kernel/irq/irq_sim.c"
    # A module may not call irq_to_desc.
    sed -i 's/handle_simple_irq(irq_to_desc(irqnum))/generic_handle_irq(irqnum)/' "$build/module/irq_sim.c"
    printf '%s\n' 'obj-m := gpiosim.o' 'gpiosim-y := gpio-sim.o irq_sim.o' >"$build/module/Kbuild"
    cp -al "$tools"/kernel/usr/src/linux-headers-* "$build/usr/src/"
    for folder in bin lib lib64; do
        [ -e "$build/$folder" ] || ln -s "usr/$folder" "$build/$folder"
    done
    ln -sf mawk "$build/usr/bin/awk"
    chroot "$build" make -s -C "/usr/src/linux-headers-$release" M=/module DEB_BUILD_ARCH="$host" modules
    cp "$build/module/gpiosim.ko" .
    rm -rf "$build"
}

# The disk driver and ext4 are modules, so something must load them before the root is mounted.
make_initrd() {
    rm -rf initrd.d
    mkdir -p initrd.d/{dev,modules,root}
    cp "$tools/kernel/usr/bin/busybox" initrd.d/
    modprobe -d "$tools/kernel/usr" -S "$release" -a --show-depends virtio_blk crc32c_generic ext4 |
        awk '$1 == "insmod" && !seen[$2]++ { print 10 + n++, $2 }' |
        while read -r order module; do xz -dc "$module" >"initrd.d/modules/$order.ko"; done
    install "$repo/tests/vm/init.sh" initrd.d/init
    (cd initrd.d && find . | cpio --quiet -o -H newc) >initrd
    rm -r initrd.d
}

[ -d root ] || make_root
[ -e gpiosim.ko ] || make_gpio_simulator
depmod -b "$tools/kernel/usr" "$release"
make_initrd
cp "$tools/kernel/boot/vmlinuz-$release" vmlinuz
mkdir -p root/usr/lib/modules
cp -alf "$tools/kernel/usr/lib/modules/$release" root/usr/lib/modules/
cp gpiosim.ko root/root/
mke2fs -q -F -t ext4 -d root root.img.part 2G
rm -rf root
mv root.img.part root.img
[ -z "${SUDO_UID:-}" ] || chown -R "$SUDO_UID" "$vm"
