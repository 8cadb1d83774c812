#!/bin/bash
# Install or upgrade the companion on Raspberry Pi OS. Games and settings are always kept.
set -euo pipefail

usage="usage: sudo systemd/install.sh [--board adafruit|waveshare|loose] [--uninstall]"
source=$(cd "$(dirname "$0")/.." && pwd)
home=/opt/guisantes
settings=/etc/guisantes/settings.toml
unit=/etc/systemd/system/guisantes.service
polkit=/etc/polkit-1/rules.d/50-guisantes.rules
modules=/etc/modules-load.d/guisantes.conf
wifi=/etc/NetworkManager/conf.d/90-guisantes.conf
journal=/etc/systemd/journald.conf.d/90-guisantes.conf
command=/usr/local/bin/guisantes
board='' uninstall='' reboot=''

fail() { echo "install.sh: $1" >&2; exit "${2:-1}"; }
booted() { [ -d /run/systemd/system ]; }
boot_config() { for file in /boot/firmware/config.txt /boot/config.txt; do [ ! -f $file ] || { echo $file; return; }; done; }

install_packages() {
    export DEBIAN_FRONTEND=noninteractive
    apt-get update -q
    local packages=(python3-venv libzbar0 espeak-ng alsa-utils polkitd passwd) candidate
    # Only Raspberry Pi OS has all of these.
    for package in python3-lgpio python3-spidev rpicam-apps-lite; do
        candidate=$(LC_ALL=C apt-cache policy $package | awk '/Candidate:/ { print $2 }')
        if [ "${candidate:-(none)}" != "(none)" ]; then packages+=("$package"); else echo "Not available here: $package"; fi
    done
    apt-get install -qy --no-install-recommends "${packages[@]}"
}

# The new environment is built beside the old one, so a failed upgrade leaves a companion that works.
install_program() {
    mkdir -p $home
    fresh=$(mktemp -d $home/env-XXXXXX)
    trap 'rm -rf "$fresh"' EXIT
    chmod 755 "$fresh"
    /usr/bin/python3 -m venv --system-site-packages "$fresh" # lgpio and spidev come from apt
    TMPDIR=/var/tmp "$fresh/bin/pip" install --quiet --no-cache-dir "$source" # /tmp may be a small RAM disk
    # Without -I this would import the folder that it is run in, and prove nothing.
    "$fresh/bin/python" -I -c 'import device.cli.play, device.app.wiring, device.web.server, device.printing'
    sync
    ln -sfn "$fresh" $home/next
    mv -T $home/next $home/current
    trap - EXIT
    install -m 755 "$source/systemd/guisantes" $command
}

install_user() {
    id guisantes &>/dev/null || useradd --system --user-group --home-dir /var/lib/guisantes --shell /usr/sbin/nologin guisantes
    for group in gpio i2c spi video audio; do
        if getent group $group >/dev/null; then usermod -aG $group guisantes; fi
    done
    install -d -m 750 -o guisantes -g guisantes /var/lib/guisantes
    [ -f $settings ] || install -D -m 644 "$source/seeds/settings.toml" $settings
    if [ -n "$board" ]; then
        grep -q '^ *board *=' $settings || fail "$settings has no line \`board = ...\` to change" 2
        sed -i "s/^ *board *=.*/board = \"$board\"/" $settings
    fi
}

# Both buses, so that changing the board is only a change of the settings.
install_buses() {
    local config
    config=$(boot_config)
    install -D -m 644 /dev/null $modules && echo i2c-dev >$modules
    if [ -z "$config" ]; then
        echo "No config.txt, so this is no Pi: I2C and SPI were left alone."
    elif ! grep -q '^# guisantes begin' "$config"; then
        [ -z "$(tail -c1 "$config")" ] || echo >>"$config"
        printf '%s\n' '# guisantes begin' '[all]' dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 dtparam=spi=on \
            '# guisantes end' >>"$config"
        reboot=yes
    fi
}

# Both hold from the next boot: to restart NetworkManager would cut off an installation over SSH.
install_drop_ins() {
    install -D -m 644 "$source/systemd/wifi.conf" $wifi
    install -D -m 644 "$source/systemd/journal.conf" $journal
}

install_service() {
    install -D -m 644 "$source/systemd/guisantes.service" $unit
    install -D -m 644 "$source/systemd/50-guisantes.rules" $polkit
    systemctl enable guisantes
    if booted; then
        systemctl daemon-reload
        systemctl stop guisantes
    fi
    find $home -mindepth 1 -maxdepth 1 -name 'env-*' ! -samefile "$(readlink $home/current)" -exec rm -rf {} +
    sync
    if booted && [ -z "$reboot" ]; then systemctl start guisantes || fail "the service did not start: run \`sudo guisantes doctor\`"; fi
}

remove() {
    local config
    config=$(boot_config)
    if [ -f $unit ]; then
        if booted; then systemctl stop guisantes; fi
        systemctl disable guisantes
    fi
    rm -rf $home $unit $polkit $modules $wifi $journal $command
    [ -z "$config" ] || sed -i '/^# guisantes begin/,/^# guisantes end/d' "$config"
    if booted; then systemctl daemon-reload; fi
    echo "Uninstalled. The games in /var/lib/guisantes, their owner and $settings are kept."
}

while [ $# -gt 0 ]; do
    case "$1" in
    --board) [[ ${2:-} =~ ^(adafruit|waveshare|loose)$ ]] || fail "$usage" 2; board=$2; shift ;;
    --uninstall) uninstall=yes ;;
    -h | --help) echo "$usage"; exit ;;
    *) fail "$usage" 2 ;;
    esac
    shift
done
[ "$(id -u)" = 0 ] || fail "run this with sudo" 2
umask 022

if [ -n "$uninstall" ]; then
    remove
    exit
fi
[ "$(getconf LONG_BIT)" = 64 ] || fail "this needs the 64-bit Raspberry Pi OS"
install_packages
/usr/bin/python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || fail "this needs Raspberry Pi OS Bookworm or later"
install_program
install_user
install_buses
install_drop_ins
install_service
echo "Installed. ${reboot:+Restart the Pi now: sudo reboot. }If the screen stays dark: sudo guisantes doctor"
echo 'For the scoreboard on a phone, hold the left or right button and choose Settings, "Connect a phone".'
