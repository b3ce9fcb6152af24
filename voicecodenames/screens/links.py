"""A page's addresses in the house, with their QR codes."""

import functools
from dataclasses import dataclass

MOST_ADDRESSES = 4


@dataclass
class Links:
    table_path: str
    origins: tuple[str, ...] = ()
    """Such as http://192.168.1.20:8765, the likeliest first."""

    def to(self, path: str) -> dict[str, object] | None:
        addresses = [origin + path for origin in self.origins[:MOST_ADDRESSES]]
        links: list[dict[str, object]] = [{"address": address, "qr": _qr(address)} for address in addresses]
        return links[0] | {"others": links[1:]} if links else None


@functools.lru_cache(maxsize=4 * MOST_ADDRESSES)
def _qr(address: str) -> list[str]:
    import segno

    return ["".join(map(str, row)) for row in segno.make_qr(address, error="m").matrix]
