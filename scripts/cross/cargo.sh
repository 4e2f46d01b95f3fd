#!/usr/bin/env bash
# Cargo for the Raspberry Pi with no container engine: `cargo.sh build --release`, `cargo.sh test`.
# It links against bookworm, the oldest system supported, and runs tests under qemu-user.
# With OLDEST_RUST=1 it uses the oldest Rust that Cargo.toml allows.
set -euo pipefail
# shellcheck source=scripts/cross/common.sh
. "$(dirname "$0")/common.sh"
cd "$repo"

triple=aarch64-unknown-linux-gnu
oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0

rustup_has_target() {
    rustup target list --installed 2>/dev/null | grep -qx $triple
}

if [ -z "${OLDEST_RUST:-}" ] && rustup_has_target; then
    :
elif command -v micromamba >/dev/null; then
    rust=$tools/rust-$oldest
    [ -x "$rust/bin/cargo" ] ||
        micromamba create -q -y -p "$rust" -c conda-forge "rust=$oldest" "rust-std-$triple=$oldest"
    PATH=$rust/bin:$PATH
elif [ -n "${OLDEST_RUST:-}" ]; then
    rustup toolchain install "$oldest" --profile minimal --target $triple
    export RUSTUP_TOOLCHAIN=$oldest
else
    rustup target add $triple
fi

scripts/install-packages.sh gcc-aarch64-linux-gnu libc6-dev-arm64-cross
unpack sysroot bookworm arm64 libsdl2-dev,libc6-dev,libgcc-s1
[ "$1" = build ] || unpack_qemu

sysroot=$tools/sysroot
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUSTFLAGS="-C link-arg=--sysroot=$sysroot -L $sysroot/usr/lib/aarch64-linux-gnu"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="$tools/qemu/usr/bin/qemu-aarch64 -L $sysroot"

rustc --version >&2
# A folder of its own, since this compiler may not be the one that builds for the host.
exec cargo "$1" --locked --target $triple --target-dir target/pi "${@:2}"
