"""Where other people reach this server. No outside service is asked."""

from urllib.parse import urlsplit

import streamlit as st

from svm_playground.server import streamlit_private

EVERY_ADDRESS = ("0.0.0.0", "::", None)
THIS_COMPUTER = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in THIS_COMPUTER


def for_others(url: str) -> str:
    """A local address gets this computer's name on the network, if the server listens there."""
    if not is_local(url) or st.get_option("server.address") not in EVERY_ADDRESS:
        return url
    named, parts = st.get_option("browser.serverAddress"), urlsplit(url)
    host = streamlit_private.network_address() if named in THIS_COMPUTER else named
    port = f":{parts.port}" if parts.port else ""
    return parts._replace(netloc=host + port).geturl() if host else url


def welcome(url: str) -> str:
    lines = [f"SVM Playground is at {url}"]
    if (shared := for_others(url)) != url and not is_local(shared):
        lines.append(f"Students on this network open {shared} (Share has it as a QR code)")
    return "\n".join(lines)
