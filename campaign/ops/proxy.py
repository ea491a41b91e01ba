"""What a proxy in front says about the visitor.

Uvicorn's own middleware will not do: told to trust any proxy, it believes the first address in
`X-Forwarded-For`, which the visitor wrote.
"""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from campaign.ops.gateway import Application, Receive, Scope, Send


def behind_proxy(application: Application, proxy: str) -> Application:
    """`proxy` is the one address that is believed, or `*` for any."""

    async def forwarded(scope: Scope, receive: Receive, send: Send) -> None:
        is_trusted = scope["client"] and proxy in ("*", scope["client"][0])
        said = dict(scope["headers"]) if is_trusted else {}
        # Assuming HTTPS spares a proxy that does not say so an endless redirect.
        scope["scheme"] = "http" if said.get(b"x-forwarded-proto") == b"http" else "https"
        with suppress(KeyError, ValueError):
            scope["client"] = (_last_address(said[b"x-forwarded-for"].decode()), 0)
        await application(scope, receive, send)

    return forwarded


def _last_address(addresses: str) -> str:
    """The one that the proxy added. Some proxies add its port too."""
    last = addresses.rpartition(",")[2].strip()
    with suppress(ValueError):
        return str(ip_address(last))
    return str(ip_address(urlsplit(f"//{last}").hostname or ""))
