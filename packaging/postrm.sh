#!/bin/sh
set -eu

if [ "$1" = remove ] && [ -d /run/systemd/system ]; then
    systemctl daemon-reload
fi

# The books are a record of money, so they stay, with their config and the user who owns them.
if [ "$1" = purge ]; then
    rm -rf /var/cache/reelhouse
    echo "The books and their config are still in /var/lib/reelhouse."
fi
