"""A real process on a real pseudo-terminal, with an emulator reading what it draws."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

MUSTER = [sys.executable, "-m", "tracker"]
PATIENCE = 60


def environment(**changes):
    kept = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return kept | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | changes


class Tty:
    """Without `controlling`, the process gets no SIGHUP when the terminal goes."""

    def __init__(self, command, size=(120, 36), env=None, controlling=True, cwd=None):
        self.master, slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self._size(*size)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env=env or environment(),
            start_new_session=True,
            preexec_fn=(lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)) if controlling else None,
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def _size(self, width, height):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def resize(self, width, height):
        self.screen.resize(height, width)
        self._size(width, height)
        self.process.send_signal(signal.SIGWINCH)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, typed):
        os.write(self.master, typed if isinstance(typed, bytes) else typed.encode())

    def read(self, seconds=0.05):
        if select.select([self.master], [], [], seconds)[0]:
            try:
                data = os.read(self.master, 1 << 16)
            except OSError:
                time.sleep(seconds)
                return
            self.received += data
            self.stream.feed(data)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, wanted):
        """Wait for some text to show, or for a function to hold."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted}:\n{self.text}"
            self.read()
        return self

    def ended(self):
        if self.master is not None:
            self.until(lambda: self.process.poll() is not None)
            self.read()
        return self.process.wait(PATIENCE)


def muster(saves, *words, **how):
    return Tty([*MUSTER, "--saves", saves.root, *words], **how)
