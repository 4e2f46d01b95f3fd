#!/usr/bin/env bash
# Builds target/deb/reelhouse_VERSION_ARCHITECTURE.deb, for arm64 or for this computer.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

host=$(dpkg --print-architecture)
architecture=${1:-$host}
if [ "$architecture" = "$host" ]; then
    scripts/install-packages.sh
    cargo=(cargo run --locked) binary=target/release/reelhouse strip=strip
elif [ "$architecture" = arm64 ]; then
    cargo=(scripts/cross/cargo.sh run) binary=target/pi/aarch64-unknown-linux-gnu/release/reelhouse
    strip=aarch64-linux-gnu-strip
else
    echo "$0: a computer that is $host cannot build for $architecture" >&2
    exit 2
fi

root=target/deb/$architecture
rm -rf "$root"
put() { install -D -m "${3:-644}" "$1" "$root/$2"; }

"${cargo[@]}" --release -- manuals "$root/usr/share"
gzip -9n "$root"/usr/share/man/man1/*
put $binary usr/bin/reelhouse 755
$strip "$root/usr/bin/reelhouse"
put systemd/reelhouse.service usr/lib/systemd/system/reelhouse.service
put systemd/sysusers.conf usr/lib/sysusers.d/reelhouse.conf
put systemd/udev.rules usr/lib/udev/rules.d/70-reelhouse.rules
put systemd/polkit.rules usr/share/polkit-1/rules.d/60-reelhouse.rules
install -D -m 644 -t "$root/usr/share/reelhouse" packaging/cabinet.toml systemd/{logind,watchdog}.conf
install -D -m 644 -t "$root/usr/share/doc/reelhouse" docs/*.md
cat LICENSE-MIT LICENSE-APACHE >"$root/usr/share/doc/reelhouse/copyright"
mkdir "$root/etc"
ln -s /var/lib/reelhouse/config "$root/etc/reelhouse"

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
glibc=$(readelf --version-info $binary | grep -o 'GLIBC_[0-9.]\+' | sort -V | tail -n 1)
fonts=$(grep -o 'fonts-[a-z-]*' scripts/install-packages.sh | paste -sd , | sed 's/,/, /g')
size=$(du -sk "$root" | cut -f 1)
for script in postinst prerm postrm; do put packaging/$script.sh DEBIAN/$script 755; done
sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@SIZE@/$size/" \
    -e "s/@GLIBC@/${glibc#GLIBC_}/; s/@FONTS@/$fonts/" packaging/control >"$root/DEBIAN/control"
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zgzip --build "$root" "target/deb/reelhouse_${version}_$architecture.deb"
