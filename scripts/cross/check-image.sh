#!/usr/bin/env bash
# What can be checked of `make cross` with no container engine: that cross.toml names the image's
# definition, and that the definition's packages can be installed together.
set -euo pipefail
cd "$(dirname "$0")/../.."
scripts/install-packages.sh mmdebstrap debian-archive-keyring

dockerfile=$(python3 -c 'import tomllib
print(tomllib.load(open("cross.toml", "rb"))["target"]["aarch64-unknown-linux-gnu"]["dockerfile"])')
suite=$(sed -n 's/^FROM debian://p' "$dockerfile")
packages=$(sed -n '/apt-get install/{n;s/\\//p}' "$dockerfile" | xargs)
mmdebstrap --quiet --simulate --variant=apt --arch=amd64,arm64 --include="${packages:?}" "$suite" /dev/null
echo "$dockerfile: $packages"
