#!/bin/sh
# Installs the Debian packages that are missing: those named as arguments, or else those that
# building and playing need. On other systems it only says what is needed.
set -eu

if [ $# -eq 0 ]; then
    set -- gcc libc6-dev libsdl2-dev tzdata fonts-bebas-neue fonts-dseg fonts-inter \
        fonts-league-spartan fonts-leckerli-one fonts-lobster fonts-roboto-slab
fi

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed for you. Reelhouse needs SDL 2.0.18 or later"
    echo "with its headers, a C compiler and some fonts. Their Debian names are: $*"
    exit 0
fi

missing=""
for package in "$@"; do
    dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing system packages:$missing"
as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}
as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
