#!/usr/bin/env bash
# Runs a command, as root, where arm64 programs can be executed. If the host cannot do that, the
# emulator is registered in a private namespace (Linux 6.7 or later) and the host stays as it is.
set -euo pipefail

if arch-test arm64 >/dev/null; then
    exec "$@"
fi

if [ "${1:-}" = --inside ]; then
    mount -t binfmt_misc binfmt_misc /proc/sys/fs/binfmt_misc
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
    exec "${@:2}"
fi

# Packages give files to many users, so all ids are mapped, which only the parent may do.
unshare --user --mount --keep-caps \
    sh -c 'until grep -q . /proc/self/gid_map; do sleep 0.1; done; exec "$@"' - "$0" --inside "$@" &
child=$!
while [ "$(readlink /proc/$child/ns/user)" = "$(readlink /proc/self/ns/user)" ]; do sleep 0.1; done
echo '0 0 65536' >/proc/$child/uid_map
echo '0 0 65536' >/proc/$child/gid_map
wait $child
