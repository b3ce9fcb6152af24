"""A microphone and a speaker that PortAudio takes for real, on a PulseAudio server of the test's own."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from pathlib import Path

import numpy as np

from tests.support.waiting import wait_for
from voicecodenames.audio.samples import RATE

RAW = ["--raw", "--format=float32le", f"--rate={RATE}", "--channels=1"]


class SoundCard:
    """What is played into the sink "air" comes out of the source "microphone"."""

    def __init__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="card"))  # short, as a socket's path must be
        self._server = None
        self._clients = []
        self._echo = False
        (self._folder / "client.conf").write_text("autospawn = no\nenable-shm = no\n")
        (self._folder / "asound.conf").write_text("pcm.default.type pulse\nctl.default.type pulse\n")
        self.variables = {
            "ALSA_CONFIG_PATH": str(self._folder / "asound.conf"),  # hides the machine's real cards
            "PULSE_SERVER": f"unix:{self._folder / 'native'}",
            "PULSE_CLIENTCONFIG": str(self._folder / "client.conf"),
            "PULSE_COOKIE": str(self._folder / "cookie"),
        }

    @property
    def env(self):
        """The whole environment for a child process that is to use this card."""
        return os.environ | self.variables

    def start(self):
        """Starts the server, or starts it again after `kill`."""
        socket = self._folder / "native"
        socket.unlink(missing_ok=True)
        # Without norewinds, a null sink makes a new stream wait for up to two seconds.
        modules = [f"module-null-sink sink_name={name} rate=44100 norewinds=1" for name in ("speaker", "air")]
        modules += ["module-remap-source source_name=microphone master=air.monitor"]
        script = [f"load-module {module}" for module in modules]
        script += ["set-default-sink speaker", "set-default-source microphone"]
        script += [f"load-module module-native-protocol-unix auth-anonymous=1 socket={socket}"]
        (self._folder / "start.pa").write_text("\n".join(script) + "\n")
        shutil.rmtree(self._folder / "home", ignore_errors=True)
        (self._folder / "home").mkdir(mode=0o700)
        private = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR"], str(self._folder / "home"))
        private |= {"PATH": os.environ["PATH"], "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        options = ["--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no"]
        self._server = subprocess.Popen(
            ["pulseaudio", "-nF", self._folder / "start.pa", *options],
            env=private,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: self._control("info", check=False).returncode == 0)
        if self._echo:
            self.echo()

    def echo(self):
        """From now on the microphone also hears the speaker."""
        self._echo = True
        route = ["source=speaker.monitor", "sink=air", "latency_msec=30", "adjust_time=0"]
        self._control("load-module", "module-loopback", *route)

    def echo_through(self, path, buffered=0.2):
        """The microphone hears the speaker through `path`, an EchoPath, and a buffer of about that long."""
        taking = ["parec", "--device=speaker.monitor", "--latency-msec=20", *RAW]
        giving = ["pacat", "--device=air", f"--latency-msec={round(buffered * 1000)}", *RAW]
        source, sink = (
            self._client(taking, stdout=subprocess.PIPE),
            self._client(giving, stdin=subprocess.PIPE),
        )

        def keep_passing_on():
            with contextlib.suppress(OSError, ValueError), source.stdout, sink.stdin:
                while block := source.stdout.read(1280):
                    sink.stdin.write(path(np.frombuffer(block, np.float32)).tobytes())
                    sink.stdin.flush()

        threading.Thread(target=keep_passing_on, daemon=True).start()

    def speak(self, samples):
        """Plays 16 kHz samples into the microphone, and returns when they have been played."""
        sound = np.asarray(samples, np.float32).tobytes()
        command = ["pacat", "--device=air", "--latency-msec=100", *RAW]
        subprocess.run(command, input=sound, env=self.env, check=True, timeout=30 + len(samples) / RATE)

    def hiss(self, level=0.002):
        """Gives the room a noise floor, as a real one has, until the server or the returned process ends."""
        noise = np.random.default_rng(0).normal(0, level, RATE).astype(np.float32).tobytes()
        player = self._client(["pacat", "--device=air", "--latency-msec=500", *RAW], stdin=subprocess.PIPE)

        def keep_playing():
            with contextlib.suppress(OSError), player.stdin:
                while True:
                    player.stdin.write(noise)

        threading.Thread(target=keep_playing, daemon=True).start()
        return player

    def record(self):
        """Starts recording the speaker. Returns a function that gives the 16 kHz samples so far."""
        command = ["parec", "--device=speaker.monitor", "--latency-msec=20", *RAW]
        recorder = self._client(command, stdout=subprocess.PIPE)
        chunks = []

        def keep_recording():
            with recorder.stdout:
                while chunk := recorder.stdout.read(640):
                    chunks.append(chunk)

        threading.Thread(target=keep_recording, daemon=True).start()
        wait_for(lambda: chunks)
        return lambda: np.frombuffer(b"".join(chunks), np.float32)

    def mute(self, muted=True, part="microphone"):
        """The microphone gives zeros, or the speaker makes no sound."""
        self._control("set-source-mute" if part == "microphone" else "set-sink-mute", part, str(int(muted)))

    def stall(self, stalled=True, part="microphone"):
        """The microphone gives nothing, or the speaker takes nothing."""
        self._control("suspend-sink", "air" if part == "microphone" else "speaker", str(int(stalled)))

    def unplug(self):
        """The microphone goes, and the server moves its listeners to another source without a word."""
        self._control("unload-module", "module-remap-source")

    def plug_in(self):
        self._control("load-module", "module-remap-source", "source_name=microphone", "master=air.monitor")
        self._control("set-default-source", "microphone")

    def freeze(self, frozen=True):
        """The server hangs."""
        self._server.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def kill(self):
        """The server dies, and every open stream with it."""
        for process in [self._server, *self._clients]:
            if process:
                process.kill()
                process.wait()
        self._server, self._clients = None, []

    def close(self):
        self.kill()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _client(self, command, **pipes):
        self._clients.append(subprocess.Popen(command, env=self.env, stderr=subprocess.DEVNULL, **pipes))
        return self._clients[-1]

    def _control(self, *command, check=True):
        return subprocess.run(["pactl", *command], env=self.env, check=check, capture_output=True, timeout=30)
