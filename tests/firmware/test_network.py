import ifaddr
import pytest

from firmware.network import reachable_host


@pytest.mark.parametrize(
    "names",
    [
        ("wlan0", "eth0", "wg0"),
        ("enp3s0", "docker0", "lo"),
        ("en0", "bridge100", "utun3"),
        ("Intel(R) Wi-Fi 6 AX201", "Realtek PCIe GbE Family Controller", "Hyper-V Virtual Ethernet Adapter"),
    ],
)
def test_phones_are_given_the_address_on_the_likeliest_network(names, monkeypatch):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(f"10.0.0.{at}", 24, name)]) for at, name in enumerate(names)
    ]
    unplugged = ifaddr.Adapter("wlan1", "wlan1", [ifaddr.IP("169.254.1.1", 16, "wlan1")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [unplugged, *reversed(adapters)])
    assert reachable_host("0.0.0.0") == "10.0.0.0"
