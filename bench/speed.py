"""The installed program's speed on a real terminal, as ratios within one run. Linux only.

python -m bench.speed [RULESET…] [--steps N]
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from bench.driven import Driven
from tracker import rules
from tracker.engine.offers import offers
from tracker.store.saves import Saves

MUSTER = str(Path(sys.executable).with_name("muster"))
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
OPENINGS = 5
PRESSES = 6
IDLE_SECONDS = 5
KEYS = ("next", "damage", "undo")

Samples = dict[str, list[float]]


def build(saves: Saves, ruleset: str, steps: int) -> None:
    """Fights of 60 and 600 units, each after 100 steps and after `steps`."""
    for history, count in (("short", 100), ("long", steps)):
        lines = ["add Ana side=players", *(["tag Ana wet", "untag Ana wet"] * (count // 2))]
        saves.create(history, ruleset, 1, lines)
        for units in (60, 600):
            saves.copy(history, f"{history}{units}")
            fight = saves.open(f"{history}{units}")
            fight.run("option dice=auto")
            fight.run(f"add Ally x{units // 2 - 1} side=players")
            fight.run(f"add Guard x{units // 2}")
            fight.run("start")
            while fight.fight.waiting:
                fight.run(offers(fight.fight)[0].command)


def play(program: Driven, samples: Samples) -> None:
    for _ in range(PRESSES):
        typing = [program.press(key) for key in "d1\r"]
        samples["damage"].append(typing[-1][0])
        samples["bytes"].append(sum(count for _, count in typing))
        samples["undo"].append(program.press("u")[0])
        samples["next"].append(program.press("n")[0])
        program.press("u")


def measure(root: Path) -> dict[str, dict[str, float]]:
    """Medians by program. The programs take turns, so that a slow spell falls on all alike."""
    samples: dict[str, Samples] = defaultdict(lambda: defaultdict(list))
    for opening in range(OPENINGS):
        with Driven(FLOOR) as floor:
            samples["floor"]["open"].append(floor.first_frame)
            samples["floor"]["key"] += [floor.press("n")[0] for _ in range(PRESSES)]
        for name in ("short60", "long60", "short600", *["long600"] * (not opening)):
            with Driven([MUSTER, "--saves", str(root), "open", name]) as program:
                own = samples[name]
                own["open"].append(program.first_frame)
                play(program, own)
                if name == "long600":
                    cpu, sent = program.idle(IDLE_SECONDS)
                    own |= {"cpu": [cpu], "idle": [sent], "memory": [program.megabytes()]}
    return {name: {k: median(v) for k, v in own.items()} for name, own in samples.items()}


def figures(found: dict[str, dict[str, float]], steps: int) -> dict[str, str]:
    floor, small, old = found["floor"], found["short60"], found["long60"]
    big, worst = found["short600"], found["long600"]

    def keys(own: dict[str, float], against: dict[str, float]) -> str:
        return " / ".join(f"{own[key] / against[key]:.1f}" for key in KEYS) + "x"

    return {
        "Floor: first frame, key": f"{floor['open'] * 1e3:.0f} ms, {floor['key'] * 1e3:.1f} ms",
        "First frame, 60 units, against the floor": f"{small['open'] / floor['open']:.2f}x",
        "Next / damage / undo, 60 units": " / ".join(f"{small[k] * 1e3:.0f}" for k in KEYS) + " ms",
        "The same, against the floor's key": keys(small, dict.fromkeys(KEYS, floor["key"])),
        "The same with 600 units, against 60": keys(big, small),
        f"The same after {steps:,} steps, against 100": keys(old, small),
        f"Opening after {steps:,} steps, against 100": f"{old['open'] / small['open']:.2f}x",
        "Sent for a damage entry; idle": f"{small['bytes'] / 1e3:.1f} KB; {worst['idle']:.0f}",
        f"Idle CPU; memory, 600 units and {steps:,} steps": (
            f"{worst['cpu']:.1%}; {worst['memory']:.0f} MB"
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=rules.available())
    parser.add_argument("--steps", type=int, default=50_000)
    asked = parser.parse_args()
    columns = {}
    for ruleset in asked.rulesets:
        print(f"Measuring {ruleset}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            build(Saves(Path(folder)), ruleset, asked.steps)
            columns[ruleset] = figures(measure(Path(folder)), asked.steps)
    print(f"| Measure | {' | '.join(columns)} |\n|{' --- |' * (len(columns) + 1)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


if __name__ == "__main__":
    main()
