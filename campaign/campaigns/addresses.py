"""Whether phones can reach a link, and the QR code that takes them there."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno


def reaches_only_this_computer(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def qr_code(url: str) -> str:
    """An image source. Always dark on light, which is what cameras expect."""
    return segno.make_qr(url).svg_data_uri(light="#fff", border=4)
