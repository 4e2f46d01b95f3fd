# shellcheck shell=bash
# Shared by the cross-build and the VM test. What they fetch is kept in $tools and fetched once.

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tools=$repo/target/tools
host=$(dpkg --print-architecture)

# unpack FOLDER SUITE ARCHITECTURES PACKAGES: Debian packages in a folder, with nothing installed.
unpack() {
    local folder=$tools/$1
    [ ! -d "$folder" ] || return 0
    "$repo/scripts/install-packages.sh" mmdebstrap debian-archive-keyring
    echo "Unpacking $4 into $folder" >&2
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    # With a /dev of its own, qemu-user would look there for ptys.
    mmdebstrap --quiet --variant=extract --arch="$3" --include="$4" "$2" - |
        tar -x -C "$folder.part" --exclude=./dev
    # Absolute links would lead out to the host's files.
    find "$folder.part" -type l -lname '/*' | while read -r link; do
        ln -sfnr "$folder.part$(readlink "$link")" "$link"
    done
    mv "$folder.part" "$folder"
}

# Bookworm's QEMU 7 has no touch screen, and its user mode cannot set up a serial port.
unpack_qemu() {
    unpack qemu trixie "$host" qemu-system-arm,qemu-user
}
