"""The heaviest weapon and a crowded saves folder, against ordinary ones. Linux only."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from bench.driven import Driven
from bench.speed import MUSTER
from tracker.engine.play.interpreter import odds_of
from tracker.formats import script
from tracker.store.saves import Saves

RUNS = 9
IDLE_SECONDS = 20
HEAVIEST = ",".join(f"{total}:10x{total + 80}" for total in range(2, 13))


def folder_of(root: Path, count: int) -> Saves:
    saves, examples = Saves(root), script.examples()
    made = [saves.create(each.key, each.rules, 1, each.lines).folder for each in examples]
    for number in range(count - len(made)):
        shutil.copytree(made[number % len(made)], root / f"Fight {number}")
    return saves


def folders() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        roots = {count: folder_of(Path(scratch, str(count)), count).root for count in (50, 500)}
        opened: dict[int, list[float]] = {count: [] for count in roots}
        for count in [*roots] * RUNS:
            with Driven([MUSTER, "--saves", str(roots[count])]) as launcher:
                opened[count].append(launcher.first_frame)
        few, many = map(median, opened.values())
        print(f"The launcher with 500 fights: {many * 1e3:.0f} ms, {many / few:.2f}x that with 50")
        for count, root in roots.items():
            with Driven([MUSTER, "--saves", str(root), "watch"], "Squads") as watch:
                watch.drain(1)
                print(f"muster watch with {count} fights, idle: {watch.idle(IDLE_SECONDS)[0]:.2%}")


def clear_caches() -> None:
    """Those of all the rules and dice, wherever the odds are worked out."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("tracker.rules", "tracker.dice")):
            for cached in vars(module).values():
                getattr(cached, "cache_clear", lambda: None)()


def weapons() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        lines = [f"weapon Heavy range=18 table={HEAVIEST}", "add Ana", "add Orc armor=yes"]
        fight = Saves(Path(scratch)).create("a", "skirmish", 1, lines).fight
    taken: dict[str, list[float]] = {"Rifle": [], "Heavy": []}
    for weapon in [*taken] * RUNS:
        clear_caches()
        began = time.perf_counter()
        odds_of(fight, f"fire Ana Orc 25 cover=soft stable=yes blind=yes weapon={weapon}")
        taken[weapon].append(time.perf_counter() - began)
    rifle, heavy = map(median, taken.values())
    print(f"Odds of ten hits in every row: {heavy * 1e3:.0f} ms, {heavy / rifle:.1f}x a rifle's")


if __name__ == "__main__":
    weapons()
    folders()
