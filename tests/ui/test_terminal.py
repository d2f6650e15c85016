"""The real program on terminals that lag, shrink, babble and vanish."""

import re
import shlex
import signal
import subprocess

import pytest

from tests.ui.seat import SQUAD, prepared
from tests.ui.tty import MUSTER, Tty, environment, muster

READY = "? help"
THIRTY_KEYS = "d12\x7f\rn+Ogre x2\rjjtwet\ruUnd2\r4-"


def test_thirty_keys_in_one_write_do_what_they_do_one_by_one(saves):
    assert len(THIRTY_KEYS) == 30
    for name in ("burst", "slow"):
        prepared(saves, name=name)
        with muster(saves, "open", name).until(READY) as tty:
            for keys in [THIRTY_KEYS] if name == "burst" else THIRTY_KEYS:
                tty.send(keys)
                for _ in range(3):
                    tty.read(0.02)
            tty.send("q")
            assert tty.ended() == 0
    burst, slow = saves.open("burst"), saves.open("slow")
    assert burst.steps == slow.steps == 14
    assert burst.fight == slow.fight


@pytest.mark.parametrize("sighup", [True, False])
def test_a_hang_up_ends_it_and_open_resumes_the_waiting_roll(saves, sighup):
    prepared(saves, "add Bo", name="another")
    prepared(saves)
    with muster(saves, "open", "test", controlling=sighup).until(READY) as tty:
        tty.send("f\r")
        tty.until("roll for them").hang_up()
        assert tty.ended() != 0
    with muster(saves, "open").until("roll for them") as tty:
        assert "▶ Ana fires at Guard 1" in tty.text


@pytest.mark.parametrize(
    ("words", "keys", "shown"),
    [
        ([], "", READY),
        ([], "l", "Library"),
        (["open", "test"], "", READY),
        (["watch", "test"], "", "Next: Guard 1"),
        (["join", "test", "Ana"], "", "Your turn: Ana"),
    ],
)
def test_every_screen_paints_itself(saves, words, keys, shown):
    """The tests with no terminal never reach the code that paints one."""
    prepared(saves)
    with muster(saves, *words).until("Ana" if words else READY) as tty:
        tty.send(keys)
        tty.until(shown)
    assert not (saves.root / "crash.log").exists()


def test_sigterm_gives_the_terminal_back(saves):
    with muster(saves).until(READY) as tty:
        tty.process.terminate()
        assert tty.ended() == 143
        assert b"\x1b[?1049l" in tty.received


@pytest.mark.parametrize("words", [[], ["open", "test"], ["watch", "test"]])
def test_with_no_terminal_it_says_so(saves, words):
    prepared(saves)
    command = [*MUSTER, "--saves", saves.root, *words]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)
    assert done.returncode == 1
    assert "ssh -t" in done.stderr


def test_a_dumb_terminal_is_refused(saves):
    with muster(saves, env=environment(TERM="dumb")) as tty:
        assert tty.ended() == 1
        assert "TERM=dumb" in tty.text


def test_stray_bytes_do_no_harm(saves):
    prepared(saves)
    with muster(saves, "open").until(READY) as tty:
        tty.send(b"\xff\xfe\xc3\x00\x1b[999~")
        tty.send(b"n")
        tty.until("Actions · Guard 1")
    assert saves.open("test").steps == 8


def test_a_window_too_small_says_so_and_recovers(saves):
    prepared(saves)
    with muster(saves, "open").until(READY) as tty:
        tty.resize(30, 8)
        tty.until("needs 50x14")
        tty.resize(80, 24)
        tty.until(lambda: READY in tty.screen.display[23] and tty.screen.display[20][-1] == "╯")


@pytest.mark.parametrize(
    ("words", "locale"), [(["--ascii"], {}), ([], {"LANG": "C"}), ([], {"LC_ALL": "POSIX"})]
)
def test_ascii_when_asked_for_or_outside_utf8(saves, words, locale):
    prepared(saves, f"{SQUAD} · dmg Cy 2 · add Zoë")
    with muster(saves, "open", *words, env=environment(**locale)).until(READY) as tty:
        tty.send("f")
        tty.until("likely values")
        assert tty.received.isascii()


@pytest.mark.parametrize(
    ("env", "never"), [({"TERM": "linux"}, rb"[34]8"), ({"NO_COLOR": "1"}, rb"[34][0-8]|9[0-7]")]
)
def test_few_colours_or_none_still_show_the_cursor(saves, env, never):
    prepared(saves)
    with muster(saves, "open", env=environment(**env)).until(READY) as tty:
        codes = b";".join(re.findall(rb"\x1b\[([0-9;]*)m", tty.received)).split(b";")
        assert not [code for code in set(codes) if re.fullmatch(never, code)]
        assert any(cell.reverse for row in tty.screen.buffer.values() for cell in row.values())


def test_a_frozen_window_blocks_nobody_and_catches_up(saves):
    encounter = prepared(saves)
    with muster(saves, "open").until(READY) as frozen, muster(saves, "watch").until("Ana") as watch:
        frozen.process.send_signal(signal.SIGSTOP)
        encounter.run("tag Cy soaked")
        watch.until("soaked")
        frozen.process.send_signal(signal.SIGCONT)
        frozen.until("soaked")


def test_a_window_whose_output_is_never_read_blocks_nobody(saves):
    encounter = prepared(saves)
    with muster(saves, "open").until(READY) as stuck:
        stuck.send("zn" * 100)
        for number in range(30):
            encounter.run(f"note {number}")
    assert sum(step.commands[0].startswith("note") for step in saves.open("test").history()) == 30


def test_an_escape_closes_the_form_though_the_next_keys_arrive_with_it(saves):
    prepared(saves)
    with muster(saves, "open", "test").until(READY) as tty:
        tty.send("+Og\x1b+Troll\r")
        tty.until("Troll joins")
    assert [unit.name for unit in saves.open("test").fight.units.values()][-1] == "Troll"


def test_ctrl_z_suspends_and_fg_repaints(saves):
    prepared(saves)
    shell = ["bash", "--norc", "--noprofile", "-i"]
    with Tty(shell, env=environment(PS1="ready> ", HISTFILE="")) as tty:
        tty.until("ready>").send(shlex.join([*MUSTER, "--saves", str(saves.root), "open"]) + "\r")
        tty.until("? help").send("\x1a")
        tty.until(lambda: b"Stopped" in tty.received)
        assert b"\x1b[?1049l" in tty.received
        tty.screen.reset()
        tty.send("fg\r")
        tty.until("2 Squads").until("? help").send("d1\r")
        tty.until(lambda: saves.open("test").steps == 8).send("q")
        tty.until(lambda: tty.received.count(b"\x1b[?1049l") == 2)


def test_ctrl_z_with_no_shell_to_return_to_freezes_nothing(saves):
    prepared(saves)
    with muster(saves, "open", "test").until("? help") as tty:
        tty.send("\x1a")
        tty.until(lambda: tty.received.count(b"\x1b[?1049h") == 2).send("q")
        assert tty.ended() == 0


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_what_is_sent_key_by_key_leaves_the_screen_that_a_full_repaint_does(saves, size):
    prepared(saves, f"{SQUAD} · add 龍騎兵 x2 · add Zoë")

    def cells():
        seen = None
        while seen != tty.received:
            seen = tty.received
            tty.read(0.3)
        rows = (tty.screen.buffer[y] for y in range(size[1]))
        flat = (row[x] for row in rows for x in range(size[0]))
        return [(c.data, c.bg, c.data.strip() and (c.fg, c.bold)) for c in flat]

    with muster(saves, "open", "test", size=size).until(READY) as tty:
        for key in "jjjjjd3\r8\x1b4jf\r\r6kuU2kktwet\r":
            tty.send(key)
            tty.read(0.05)
        tty.until("wet")
        patched, before = cells(), len(tty.received)
        tty.send("\x0c")
        tty.until(lambda: len(tty.received) > before + size[0] * size[1])
        assert cells() == patched
