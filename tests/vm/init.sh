#!/busybox sh
# shellcheck shell=dash
# The VM's initrd: mounts the first disk and starts systemd, or what the boot option `start` names.
for module in /modules/*; do /busybox insmod "$module"; done
/busybox mount -t devtmpfs devtmpfs /dev
until [ -b /dev/vda ]; do /busybox sleep 0.1; done
/busybox mount -t ext4 /dev/vda /root
/busybox mount --move /dev /root/dev
exec /busybox switch_root /root "${start:-/sbin/init}"
