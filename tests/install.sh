#!/usr/bin/env bash
# Plays what this computer's package holds, and what `cargo install --git` makes of the last commit,
# each away from the checkout and with an empty home. It installs nothing on this computer.
set -euo pipefail
package=$(realpath "$1")
repo=$(cd "$(dirname "$0")/.." && pwd)
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"

plays() {
    local home
    home=$(mktemp -d -p "$away")
    printf '%s\n' 'bill 2000' 'play 3' "screenshot $home/screen.png" status |
        env -i HOME="$home" "$1" --headless --script - | grep '"games_played":3'
    # Without its art the picture is flat, and packs to a fraction of this.
    [ "$(stat -c %s "$home/screen.png")" -gt 500000 ]
}

dpkg-deb -x "$package" package
plays package/usr/bin/reelhouse
grep -q backup package/usr/share/bash-completion/completions/reelhouse
zgrep -q doctor package/usr/share/man/man1/reelhouse.1.gz

# Only the dependencies are kept between runs. Cargo would take any earlier build of our own
# crates for this commit's.
builds=$repo/target/install
cargo clean --quiet --release --manifest-path "$repo/Cargo.toml" --target-dir "$builds" -p reelhouse -p reelhouse-hal
cargo install --quiet --locked --git "file://$repo" --rev "$(git -C "$repo" rev-parse HEAD)" \
    --target-dir "$builds" --root cargo reelhouse
plays cargo/bin/reelhouse
