"""Times the library at 20,000 entries: `python -m bench.library [--entries N] [--rules R]`.

Each entry has tags and a description. Exits 1 if a key in the browser, from the press to the last
byte of its paint, or an `add` is too slow to feel instant.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from bench.driven import Driven
from tracker.formats import csv_files
from tracker.store.imports import import_files
from tracker.store.library import finder
from tracker.store.library.library import Library
from tracker.store.saves import Saves

INSTANT_MS = 100
KEY_MS = 30
WORDS_OF_TEXT = 80
CLEAR = "\x15"
SYLLABLES = ("ka", "ren", "tho", "mi", "vex", "dor", "ul", "sa", "bri", "gån", "ez", "lo", "qui")
TRADES = ("guard", "scout", "raider", "sniper", "warden", "pilot", "zealot", "brute", "medic")
QUERIES = ("kamiren guard", "snipr", "gan pilot", "patrol 7 vexmi", "nothing like it")


def names(count: int) -> list[str]:
    dice, found = Random(1), dict[str, None]()
    while len(found) < count:
        found[f"{''.join(dice.choices(SYLLABLES, k=4)).title()} {dice.choice(TRADES)}"] = None
    return list(found)


def rows(entries: list[str]) -> list[list[str]]:
    dice = Random(2)
    words = ["".join(dice.choices(SYLLABLES, k=dice.randint(1, 4))) for _ in range(30_000)]
    return [
        [name, "foes", f"patrol {number % 40}", " ".join(dice.choices(words, k=WORDS_OF_TEXT))]
        for number, name in enumerate(entries)
    ]


def browse(saves: Saves) -> list[float]:
    """On a terminal, from the fight called bench."""
    command = [sys.executable, "-m", "tracker", "--saves", str(saves.root), "open", "bench"]
    with Driven(command) as program:
        program.drain(1)
        tell("Opening the browser", program.press("*")[0] * 1000)
        program.drain(1)
        return [program.press(key)[0] * 1000 for query in QUERIES for key in query + CLEAR]


def milliseconds(job: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    job(*arguments)
    return (time.perf_counter() - start) * 1000


def tell(what: str, *times: float) -> float:
    worst = f"  (median of {len(times)}; worst {max(times):,.1f})" if len(times) > 1 else ""
    print(f"{what:44}{statistics.median(times):10,.1f} ms{worst}", flush=True)
    return statistics.median(times)


def measure(folder: Path, ruleset: str, count: int) -> bool:
    saves, roster, entries = Saves(folder / "saves"), folder / "rosters", names(count)
    roster.mkdir()
    table = [["name", "side", "tags", "description"], *rows(entries)]
    parts = [[table[0], *table[1 + n :: 2]] for n in range(2)]  # for the limit on a file's size
    for number, part in enumerate(parts):
        (roster / f"{number}.csv").write_text(csv_files.written(part), encoding="utf-8")
    tell(f"Import {count:,} rows", milliseconds(import_files, saves, [roster], ruleset))
    tell("Import them again", milliseconds(import_files, saves, [roster], ruleset))
    assert len(saves.library(ruleset).search("")) == count

    def first_search() -> None:
        finder.of(Library(saves.root, ruleset)).search("k")

    def muster(*words: str) -> None:
        command = [sys.executable, "-m", "tracker", "--saves", str(saves.root), *words]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    tell("First search, reading the index", *(milliseconds(first_search) for _ in range(5)))
    search, fight = finder.of(saves.library(ruleset)).search, saves.create("bench", ruleset)
    typed = [query[:length] for query in QUERIES for length in range(1, len(query) + 1)]
    tell("The search alone, for each key typed", *(milliseconds(search, text) for text in typed))
    tell("A key in the browser, painted", *(keys := browse(saves)))
    adds = (f'add Copy from="{name}"' for name in entries[:: max(1, count // 20)])
    add = tell("add NAME from=ENTRY, saved", *(milliseconds(fight.run, line) for line in adds))
    keeps = (f'keep Copy as="Kept {number}"' for number in range(5))
    tell("keep, saved", *(milliseconds(fight.run, line) for line in keeps))
    for words in (("library", "kamiren"), ("list",)):
        times = (milliseconds(muster, *words) for _ in range(5))
        tell(f"muster {' '.join(words)}, a whole process", *times)
    slow = tell("A key in the browser, 19 in 20 within", statistics.quantiles(keys, n=20)[-1])
    return slow <= KEY_MS and add <= INSTANT_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--rules", default="skirmish")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return int(not measure(Path(folder), asked.rules, asked.entries))


if __name__ == "__main__":
    sys.exit(main())
