# shellcheck shell=bash
# For booted.sh: two of the kernel's simulated Wi-Fi radios. wlan0 is the tray's. wlan1, in a network namespace of its
# own, plays a phone or the pub's router.

outside() { ip netns exec outside "$@"; }

make_radios() {
    modprobe mac80211_hwsim radios=2
    ip netns add outside
    iw phy phy1 set netns name outside
}

# Starts wlan1 afresh, on the network with this name, password and any further lines of wpa_supplicant's.
tune_in() {
    if [[ -s /run/outside.pid ]]; then kill "$(cat /run/outside.pid)" && sleep 2; fi
    outside ip address flush dev wlan1
    printf 'network={\nssid="%s"\npsk="%s"\n%b\n}\n' "$1" "$2" "${3-}" >/run/outside.conf
    outside wpa_supplicant -B -i wlan1 -c /run/outside.conf -P /run/outside.pid >/dev/null
}

hotspot_value() { nmcli --show-secrets --get-values "$1" connection show "dicetray hotspot" 2>/dev/null; }
hotspot_address() { hotspot_value IP4.ADDRESS | cut -d/ -f1; }

phone_joins_hotspot() {
    [[ $(hotspot_value GENERAL.STATE) == activated ]] || return 1
    tune_in "$(hotspot_value 802-11-wireless.ssid)" "$(hotspot_value 802-11-wireless-security.psk)"
    local lease
    lease=$(outside busybox udhcpc -i wlan1 -n -q -t 15 -T 2 -s /bin/true 2>&1 | grep -oP "lease of \K[0-9.]+") &&
        outside ip address add "$lease/24" dev wlan1
}

phone_fetches() { outside busybox wget -q -O - "$1" 2>/dev/null | grep -i "<title" >/dev/null; }

# By way of the scoreboard's port, and past the certificate's warning.
phone_fetches_owners_page() {
    [[ $(outside curl --silent --location --insecure --write-out '%{url_effective}' "http://$1:8080/owner") == *"<title>Owner"*"https://$1:8443/owner" ]]
}

open_pub_wifi() {
    tune_in "$1" "$2" 'mode=2\nfrequency=2437\nkey_mgmt=WPA-PSK\nproto=RSN\npairwise=CCMP\ngroup=CCMP'
    outside ip address add 192.168.77.1/24 dev wlan1
    outside dnsmasq --port=0 --dhcp-range=192.168.77.10,192.168.77.20 --leasefile-ro --pid-file=/run/outside-dhcp.pid
}
