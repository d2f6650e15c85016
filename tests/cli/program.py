"""The `muster` command on one saves folder: as a real process, or more quickly in this one."""

import ctypes
import json
import os
import subprocess
import sys
from typing import NamedTuple

from click.testing import CliRunner

from tracker.cli.main import muster

PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 24, 1, 2


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.ok)

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def ok(self):
        """What it printed, having succeeded without a warning."""
        assert (self.code, self.err) == (0, "")
        return self.out

    def refused(self, *reasons):
        """It failed with one line, which holds each of the reasons."""
        assert self.code == 1, self
        assert len(self.err.splitlines()) == 1 and "Bug" not in self.err, self.err
        assert all(reason in self.err for reason in reasons), self.err


def obey_permissions():
    """Give up root's power to ignore a file's mode, in a child that is about to start."""
    for power in (CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, power, 0, 0, 0) == 0


def contents(folder):
    """Every file's bytes, to show that nothing was touched."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


class Program:
    def __init__(self, saves, entry=("-m", "tracker")):
        self.root = saves.root
        self.entry = entry

    def start(self, *words, **options):
        command = [sys.executable, *self.entry, "--saves", self.root, *map(str, words)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | {"PYTHONUTF8": "1"}
        return subprocess.Popen(command, env=environment, **pipes | options)

    def __call__(self, *words, input="", **options):
        with self.start(*words, **options) as process:
            typed = input.encode() if isinstance(input, str) else input
            out, err = process.communicate(typed, timeout=120)
        return Result(process.returncode, (out or b"").decode(), err.decode())

    def here(self, *words, input=""):
        result = CliRunner().invoke(muster, ["--saves", str(self.root), *map(str, words)], input)
        return Result(result.exit_code, result.stdout, result.stderr)


def ask(process, line):
    """One command to a running `run --json`, and its answer."""
    process.stdin.write(f"{line}\n".encode())
    process.stdin.flush()
    return json.loads(process.stdout.readline())
