"""Where other people reach this server. No outside service is asked."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
import streamlit as st

from svm_playground.server import streamlit_private

EVERY_ADDRESS = ("0.0.0.0", "::", None)
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in THIS_COMPUTER


def network_addresses() -> list[str]:
    """Return this computer's own addresses.

    The one that leads to the gateway comes first, if there is a gateway.
    """
    states, routed = psutil.net_if_stats(), streamlit_private.network_address()
    found = [
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    found.sort(key=lambda address: (str(address) != routed, address.is_link_local))
    return [str(address) for address in found if not address.is_loopback]


def for_others(url: str) -> str:
    """A local address gets this computer's name on the network, if the server listens there."""
    if not is_local(url) or st.get_option("server.address") not in EVERY_ADDRESS:
        return url
    named, parts = st.get_option("browser.serverAddress"), urlsplit(url)
    host = next(iter(network_addresses()), "") if named in THIS_COMPUTER else named
    port = f":{parts.port}" if parts.port else ""
    return parts._replace(netloc=host + port).geturl() if host else url


def welcome(url: str, own_query: str = "") -> str:
    lines = [f"SVM Playground is at {url}{own_query}"]
    if own_query:
        lines.append("Only this address opens your table, so keep it to yourself.")
    if (shared := for_others(url)) != url:
        lines.append(f"Students on this network open {shared} (Share has it as a QR code)")
        if others := [each for each in network_addresses() if each != urlsplit(shared).hostname]:
            lines.append(f"If they cannot reach it, this computer is also at {', '.join(others)}")
    elif st.get_option("server.address") in EVERY_ADDRESS and is_local(url):
        lines.append("This computer is on no network, so students cannot reach it yet. Join one.")
    return "\n".join(lines)
