#!/bin/sh
set -eu
[ "$1" = configure ] || [ "$1" = abort-upgrade ] || exit 0

data=/var/lib/reelhouse
logind=/etc/systemd/logind.conf.d/60-reelhouse.conf
watchdog=/etc/systemd/system.conf.d/60-reelhouse.conf

systemd-sysusers reelhouse.conf
install -d -o reelhouse -g reelhouse -m 750 $data

# The set-up screen rewrites the config, so it is no conffile. It lives beside the books, where it
# stays writable under a read-only root.
if [ ! -e $data/config/cabinet.toml ]; then
    setpriv --reuid reelhouse --regid reelhouse --clear-groups \
        install -D -m 640 /usr/share/reelhouse/cabinet.toml $data/config/cabinet.toml
fi

# Done once, so that an upgrade does not undo the owner's `systemctl disable`.
if [ -L $logind ]; then
    :
elif [ -e /etc/systemd/system/display-manager.service ]; then
    echo "This computer has a desktop, so Reelhouse will not start at boot. Run reelhouse to play."
    echo "To make it a cabinet: sudo systemctl disable display-manager; sudo dpkg-reconfigure reelhouse"
else
    mkdir -p "${logind%/*}" "${watchdog%/*}"
    ln -sf /usr/share/reelhouse/watchdog.conf $watchdog
    systemctl --quiet enable reelhouse.service
    ln -sf /usr/share/reelhouse/logind.conf $logind
    echo "Reboot, and the game takes over the screen and keyboard, in demo mode. Log in by SSH after that."
    echo "To go live, hold CALL on the screen for five seconds, or see: sudo less /etc/reelhouse/cabinet.toml"
fi

if [ -d /run/systemd/system ]; then
    systemctl daemon-reload
    udevadm control --reload || true
    systemctl --no-block try-restart reelhouse.service
fi
# A cabinet's plug is often pulled straight after an install.
sync
