"""Serves the files in `pages/`."""

import functools
import html
import json
import re
from pathlib import Path

from aiohttp import web

from voicecodenames.language.language import Language

_FOLDER = Path(__file__).parent / "pages"
# Not from `mimetypes`: on Windows that reads the registry, which may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def asset(name: str) -> web.StreamResponse:
    file = _files().get(name)
    if file is None:
        raise web.HTTPNotFound
    headers = {"Content-Type": _TYPES[file.suffix]}
    if file.suffix == ".mp4":  # Safari plays only what it can ask for in ranges
        return web.FileResponse(file, headers=headers)
    return web.Response(body=file.read_bytes(), headers=headers)


def page(name: str, language: Language, **texts: str) -> str:
    """Its {{table.key}} become sentences, and its {{sentences}} all of them, for the scripts."""

    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "sentences":
            return json.dumps(language.screens.tables).replace("<", "\\u003c")
        return html.escape(texts[slot[1]] if slot[1] in texts else language.say(slot[1]))

    return re.sub(r"\{\{([\w.-]+)\}\}", fill, (_FOLDER / name / "index.html").read_text(encoding="utf-8"))


def refusal_page(request: web.Request, refused: web.HTTPClientError, language: Language) -> web.Response:
    """A phone lays plain text out for a wide screen, too small to read."""
    cause, headers = refused.__cause__, refused.headers.copy()
    text = language.worded(str(cause)) if cause else refused.text or ""
    if "text/html" in request.headers.get("Accept", ""):
        text, headers["Content-Type"] = page("notice", language, notice=text), "text/html; charset=utf-8"
    return web.Response(text=text, status=refused.status, headers=headers)


def safety_headers(host: str) -> dict[str, str]:
    return {
        # Older Safari doesn't count a WebSocket as 'self'.
        "Content-Security-Policy": f"default-src 'self'; connect-src 'self' ws://{host}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }


@functools.cache
def _files() -> dict[str, Path]:
    found = (file for file in _FOLDER.rglob("*") if file.suffix in _TYPES)
    return {file.relative_to(_FOLDER).as_posix(): file for file in found}
