"""Downloads, from a server of the test's own that stands in for both a plain site and the hub."""

import hashlib
import io
import os
import re
import socket
import subprocess
import sys
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.waiting import wait_for
from voicecodenames.cli import main
from voicecodenames.errors import UserError
from voicecodenames.store import derived, models
from voicecodenames.store.download import Source

FILES = {"am/final.mdl": os.urandom(200_000), "words.txt": b"whale"}
CHECKSUMS = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        for name, content in files.items():
            members.writestr(f"v1/{name}", content)
    return archive.getvalue()


class Site(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append(self.path)
        content = self.server.pages.get(self.path, b"")
        start = int(self.headers.get("Range", "bytes=0").removeprefix("bytes=").partition("-")[0])
        self.send_response(404 if not content else 206 if start else 200)
        if start:
            self.server.resumed_at = start
            self.send_header("Content-Range", f"bytes {start}-{len(content) - 1}/{len(content)}")
            content = content[start:]
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha1(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        self.wfile.write(content[: len(content) // 2])
        self.server.go_on.wait(30)
        if not self.server.hangs_up:
            self.wfile.write(content[len(content) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECODENAMES_MODELS", str(tmp_path / "models"))
    return tmp_path / "models"


@pytest.fixture
def site(store, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.requests, server.hangs_up, server.go_on = [], False, threading.Event()
        server.go_on.set()
        server.pages = {f"/own/model/resolve/main/v1/{name}": content for name, content in FILES.items()}
        server.pages |= dict.fromkeys(["/a.zip", "/own/model/resolve/main/a.zip"], zipped(FILES))
        server.source = Source(url=f"{server.url}/a.zip", within="v1")
        point_hub_at(server.url, monkeypatch)
        offer(monkeypatch, server.source)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()


def point_hub_at(url, monkeypatch):
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", url)
    monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)


def offer(monkeypatch, *sources):
    model = models.Model("A model", "testing", "MIT", "nobody", 1, sources, CHECKSUMS)
    hears = replace(model, hears=["en"])
    entries = {
        "vosk": replace(hears, own_holds="am/final.mdl"),
        "whisper": hears,
        "extra": replace(model, optional=True),
    }
    monkeypatch.setattr(models, "manifest", lambda: entries)


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def folders(store):
    return [path.name for path in store.iterdir() if path.is_dir()]


def test_each_model_has_a_source_a_licence_and_checksums():
    assert {"vosk", "whisper", "piper"} <= set(models.manifest())
    for model in models.manifest().values():
        assert model.licence and model.credit and model.files and model.sources
        assert all(re.fullmatch("[0-9a-f]{64}", checksum) for checksum in model.files.values())
        assert all(source.hub or source.url.startswith("https://") for source in model.sources)
        assert all(re.fullmatch("[0-9a-f]{40}", source.revision) for source in model.sources if source.hub)


def test_the_checksums_of_vosk_are_those_of_the_real_model(vosk_model):
    for file, checksum in models.manifest()["vosk"].files.items():
        assert hashlib.sha256((vosk_model / file).read_bytes()).hexdigest() == checksum


@pytest.mark.parametrize("hub", [None, {}, {"archive": "a.zip"}])
def test_a_model_is_downloaded_once(site, store, monkeypatch, capfd, hub):
    if hub is not None:
        offer(monkeypatch, Source(hub="own/model", within="v1", **hub))
    assert models.folder("whisper") is None
    assert contents(models.fetch("whisper")) == FILES
    assert site.requests
    site.requests.clear()
    assert models.fetch("whisper", retry=True) == models.folder("whisper") == store / "whisper"
    assert site.requests == []
    assert folders(store) == ["whisper"]
    out, err = capfd.readouterr()
    assert (out, err.count("Downloading A model")) == ("", 1)


def test_a_publishers_later_change_breaks_nothing(site, monkeypatch):
    pinned = "0" * 40
    site.pages |= {f"/own/model/resolve/{pinned}/v1/{name}": content for name, content in FILES.items()}
    site.pages["/own/model/resolve/main/v1/words.txt"] = b"shark"
    offer(monkeypatch, Source(hub="own/model", revision=pinned, within="v1"))
    assert contents(models.fetch("whisper")) == FILES


def test_a_mirror_that_lacks_the_revision_is_asked_for_its_main_branch(site, monkeypatch):
    offer(monkeypatch, Source(hub="own/model", revision="1" * 40, within="v1"))
    assert contents(models.fetch("whisper")) == FILES


def test_a_damaged_model_is_downloaded_again_unasked(site, capfd):
    (models.fetch("whisper") / "words.txt").write_text("shark")
    assert contents(models.fetch("whisper")) == FILES
    assert "A model is damaged, and has been downloaded again." in capfd.readouterr().err


def test_a_terminal_gets_a_progress_bar(site, monkeypatch, capfd):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("FORCE_COLOR", "1")
    models.fetch("whisper")
    assert "━━━" in capfd.readouterr().err


def test_the_next_source_is_tried(site, monkeypatch):
    offer(monkeypatch, Source(url=f"{site.url}/gone.zip"), Source(hub="own/gone"), site.source)
    assert contents(models.fetch("vosk")) == FILES


def test_a_wrong_checksum_installs_nothing(site, store):
    site.pages["/a.zip"] = zipped(FILES | {"words.txt": b"shark"})
    with pytest.raises(models.Unavailable, match="checksum is wrong"):
        models.fetch("vosk")
    assert folders(store) == []


def test_a_failure_is_remembered_until_a_retry(site, store):
    site.hangs_up = True
    with pytest.raises(models.Unavailable, match="incomplete"):
        models.fetch("vosk")
    assert folders(store) == []
    site.hangs_up = False
    with pytest.raises(models.Unavailable, match="voicecodenames models"):
        models.fetch("vosk")
    assert len(site.requests) == 1
    assert contents(models.fetch("vosk", retry=True)) == FILES
    assert not models.failure_note("vosk").exists()


def test_without_a_network_the_failure_is_one_line_and_takes_no_retries(store, monkeypatch, capfd):
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        point_hub_at(url, monkeypatch)
        offer(monkeypatch, Source(url=f"{url}/a.zip"), Source(hub="own/model"))
        pauses = []
        monkeypatch.setattr("time.sleep", pauses.append)
        with pytest.raises(
            models.Unavailable, match=r"^A model could not be downloaded \(no connection\); .*$"
        ):
            models.fetch("vosk")
    assert pauses == []
    assert capfd.readouterr() == ("", "")


def test_a_download_that_is_killed_leaves_no_model_and_the_next_one_tidies_up(site, store):
    site.go_on.clear()
    program = f"""
from voicecodenames.store.models import Model, Source
from voicecodenames.store import models
models.manifest = lambda: {models.manifest()!r}
models.fetch("vosk")"""
    with subprocess.Popen([sys.executable, "-c", program]) as download:
        wait_for(lambda: any(file.stat().st_size for file in store.rglob("*.zip")))
        download.kill()
    assert models.folder("vosk") is None
    site.go_on.set()
    assert contents(models.fetch("vosk")) == FILES
    assert folders(store) == ["vosk"]


def test_a_download_from_the_hub_carries_on_where_it_was_broken_off(site, store, monkeypatch):
    offer(monkeypatch, Source(hub="own/model", within="v1"))
    begun = store / ".whisper.partial/incoming/v1/am/final.mdl"
    begun.parent.mkdir(parents=True)
    begun.write_bytes(FILES["am/final.mdl"][:150_000])
    assert models.share_downloaded("whisper") == 0.15
    assert contents(models.fetch("whisper")) == FILES
    assert (site.resumed_at, folders(store)) == (150_000, ["whisper"])


def test_a_machine_with_too_little_memory_is_told_before_any_download(site):
    models.manifest()["whisper"] = replace(models.manifest()["whisper"], memory=10**9)
    with pytest.raises(models.Unavailable, match=r"needs a computer with .* of memory, and this one has"):
        models.fetch("whisper")
    assert site.requests == []


def test_a_model_that_is_built_keeps_only_that_and_is_fetched_again_if_it_is_damaged(site):
    models.manifest()["whisper"] = replace(models.manifest()["whisper"], built="small")
    built = derived.kept(models.fetch("whisper"), "small", lambda _, target: (target / "net").write_text("x"))
    models.drop_sources("whisper")
    site.requests.clear()
    assert not contents(models.fetch("whisper")).keys() & FILES.keys()
    assert (site.requests, models.damaged("whisper")) == ([], False)
    (built / "net").write_text("y")
    assert contents(models.fetch("whisper")) == FILES


def test_a_folder_that_cannot_be_made_is_explained(site, store):
    store.touch()
    with pytest.raises(models.Unavailable, match="set VOICECODENAMES_MODELS"):
        models.fetch("vosk")


def test_the_hosts_own_vosk_model_is_used_or_refused(store, vosk_model, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICECODENAMES_VOSK_MODEL", str(vosk_model))
    assert models.folder("vosk") == vosk_model
    monkeypatch.setenv("VOICECODENAMES_VOSK_MODEL", str(tmp_path))
    with pytest.raises(UserError, match="no Vosk model in"):
        models.folder("vosk")


def test_the_command_gets_optional_models_only_by_name(site, store, capsys):
    assert main(["models"]) == 0
    assert sorted(folders(store)) == ["vosk", "whisper"]
    assert "extra: optional" in capsys.readouterr().out
    assert main(["models", "extra"]) == 0
    assert "extra: ready" in capsys.readouterr().out
    assert main(["models", "wisper"]) == 1
    assert "choose from: vosk, whisper, extra" in capsys.readouterr().err


def test_the_command_replaces_a_damaged_model(site, store):
    (models.fetch("whisper") / "words.txt").write_text("shark")
    assert main(["models", "whisper"]) == 0
    assert contents(store / "whisper") == FILES


def test_the_command_fails_only_without_any_recognizer(site, capsys):
    site.hangs_up = True
    assert main(["models"]) == 1
    site.hangs_up = False
    models.fetch("whisper", retry=True)
    site.hangs_up = True
    assert main(["models"]) == 0
    assert "vosk: missing" in capsys.readouterr().out
