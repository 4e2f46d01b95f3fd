#!/bin/sh
set -eu
[ "$1" = remove ] || exit 0

[ ! -d /run/systemd/system ] || systemctl stop reelhouse.service
systemctl --quiet disable reelhouse.service
rm -f /etc/systemd/logind.conf.d/60-reelhouse.conf /etc/systemd/system.conf.d/60-reelhouse.conf
