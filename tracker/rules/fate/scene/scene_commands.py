"""The commands that begin a contest, a challenge, the next scene and the next scenario."""

import re
from collections.abc import Sequence
from typing import Annotated

from tracker.engine.errors import Blocked, Unreadable, refuse_if
from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.language.parser import read
from tracker.engine.language.words import Word
from tracker.engine.ruleset.action import Action, Arg, Role
from tracker.engine.ruleset.kinds import UNITS, YES_NO, Kind, Number, Text
from tracker.engine.state.events import FightEnded
from tracker.engine.state.fight import Fight, Stage
from tracker.engine.text import UnitId, excerpt, listed, who
from tracker.rules.fate import campaign
from tracker.rules.fate.campaign import SCENES
from tracker.rules.fate.characters import recovering
from tracker.rules.fate.characters.character import SKILL, has_player, known_skills
from tracker.rules.fate.rolls.ladder import RATING, rung
from tracker.rules.fate.scene import aspects, challenge, contest
from tracker.rules.fate.scene.challenge import CHALLENGE, Challenge, Task

MOST_TASKS = 20
TITLE = Text(MAX_NAME, hint="NAME")
Stop = Annotated[bool, Arg(YES_NO, "Call off the one that is under way", keyed=True, ask=False)]


def _next_scene(fight: Fight, name: str = "") -> Fight:
    """As when the party goes on to another fight, the PCs who were out are back."""
    fight = fight.with_scene(stage=Stage.SETUP, round=0)
    number = SCENES.of(fight).number + 1
    fight = campaign.open_scene(
        fight.say(f"Scene {number}{f': {name}' if name else ''}", "heading")
    )
    for unit in [u for u in fight.units if fight.units[u].fallen and has_player(fight, u)]:
        fight = fight.restore(unit).say(f"{who(unit)} is back")
    return SCENES.change(fight, name=name)


class NextScene(Action, frozen=True):
    """Begin the next scene with the same cast. It clears what end clears, renews the GM's fate
    points, and moves on the recovery from mild consequences."""

    verb = "scene"
    role = Role.FLOW
    title = "Next scene"
    key = "s"

    name: Annotated[str, Arg(TITLE, "What it is called, if anything", rest=True)] = ""

    def apply(self, fight: Fight) -> Fight:
        return _next_scene(fight.with_scene(stage=Stage.ENDED).tell(FightEnded()), self.name)

    def confirm(self, fight: Fight) -> str | None:
        sides = fight.standing_sides()
        if contest.is_on(fight) or challenge.open_tasks(fight):
            return f"the {'contest' if contest.is_on(fight) else 'challenge'} is not decided"
        return f"{listed(sides)} still stand" if fight.live and len(sides) > 1 else None

    def outlook(self, fight: Fight) -> str:
        going = [each.name for each in aspects.of_scene(fight)]
        return f"Stress and boosts clear{f', and so will {listed(going)}' if going else ''}"


class NextScenario(Action, frozen=True):
    """Begin the next scenario, which moves on the recovery from severe consequences."""

    verb = "scenario"
    title = "Next scenario"

    def apply(self, fight: Fight) -> Fight:
        fight = fight.say("A new scenario begins", "heading")
        return recovering.move_clocks(fight, recovering.SCENARIO)


def _side(help: str, *, ask: bool = True) -> Arg:
    return Arg(UNITS, help, ask=ask)


class BeginContest(Action, frozen=True):
    """Begin a contest between units, squads or sides. Each rolls one overcome an exchange, and the
    highest earns a victory, or two if it alone succeeds with style."""

    verb = "contest"
    role = Role.FLOW
    title = "Begin a contest"
    key = "V"

    a: Annotated[tuple[UnitId, ...], _side("One side: a unit, several, a squad or a side")] = ()
    b: Annotated[tuple[UnitId, ...], _side("The other side")] = ()
    c: Annotated[tuple[UnitId, ...], _side("A third, if there is one", ask=False)] = ()
    d: Annotated[tuple[UnitId, ...], _side("A fourth", ask=False)] = ()
    victories: Annotated[int, Arg(Number(1, 20), "How many win it", keyed=True)] = (
        contest.USUAL_GOAL
    )
    stop: Stop = False

    def _sides(self, fight: Fight) -> list[list[UnitId]]:
        """A squad or a side is taken as it stands."""
        named = (each for each in (self.a, self.b, self.c, self.d) if each)
        return [[unit for unit in side if not fight.units[unit].out] for side in named]

    def _impossible(self, fight: Fight) -> str | None:
        if self.stop:
            return None if contest.is_on(fight) else "no contest is under way"
        sides = self._sides(fight)
        if len(sides) < 2:
            return "a contest takes two sides, as in contest Ana Thief"
        if not all(sides):
            return "each side of a contest needs someone who is not out"
        everyone = [unit for side in sides for unit in side]
        twice = next((unit for unit in everyone if everyone.count(unit) > 1), None)
        return f"{who(twice)} cannot be on two sides of a contest" if twice else None

    def blocked(self, fight: Fight) -> str | None:
        if contest.is_on(fight) and not self.stop:
            return "a contest is under way: contest stop=yes calls it off"
        return self._impossible(fight)

    def apply(self, fight: Fight) -> Fight:
        refuse_if(self._impossible(fight))
        if self.stop:
            return contest.close(fight.say("The contest is called off"))
        sides = self._sides(fight)
        return contest.begin(_next_scene(fight) if fight.ended else fight, sides, self.victories)

    def assumed(self, fight: Fight) -> dict[str, str]:
        return {"victories": str(contest.USUAL_GOAL)}


class Tasks(Kind[tuple[Task, ...]]):
    """Parted by spaces or commas. A task's name may have spaces, since a colon ends it. A task
    with no name is called after its skill."""

    hint = "TASK:SKILL:DIFFICULTY…"
    names_itself = True

    def parse(self, fight: Fight, word: Word) -> tuple[Task, ...]:
        tasks, rest = list[Task](), word.text.strip()
        while rest and len(tasks) <= MOST_TASKS:
            found = re.match(r"(?:([^:]*):)??([^:]*): *([^\s,:]+)(?:[\s,]+|$)", rest)
            if not found or (found[1] is None and fold(found[2]) not in known_skills(fight)):
                raise Unreadable(f"a task is written as Door:crafts:2, not as {excerpt(rest)}")
            called = found[2].title() if found[1] is None else found[1]
            name = read(fight, "a task's name", Text(MAX_NAME, empty=False), called)
            if any(fold(task.name) == fold(name) for task in tasks):
                raise Unreadable(f"two tasks are called {name}")
            skill = read(fight, "skill", SKILL, found[2])
            tasks.append(Task(name, skill, read(fight, "a difficulty", RATING, found[3])))
            rest = rest[found.end() :]
        if len(tasks) > MOST_TASKS:
            raise Unreadable(f"a challenge holds at most {MOST_TASKS} tasks")
        return tuple(tasks)

    def show(self, fight: Fight, value: Sequence[Task]) -> str:
        return ", ".join(f"{task.name}:{task.skill}:{task.difficulty}" for task in value)


class BeginChallenge(Action, frozen=True):
    """Begin a challenge of several tasks. An overcome with a task's skill is rolled against its
    difficulty, and the outcomes are shown together at the end."""

    verb = "challenge"
    role = Role.FLOW
    title = "Begin a challenge"
    key = "G"

    name: Annotated[str, Arg(TITLE, "What is at stake")] = ""
    tasks: Annotated[
        tuple[Task, ...],
        Arg(Tasks(), "As in Bar the door:crafts:2, Calm them:rapport:3", rest=True),
    ] = ()
    stop: Stop = False

    def blocked(self, fight: Fight) -> str | None:
        if challenge.open_tasks(fight) and not self.stop:
            return f"{CHALLENGE.of(fight).name} is under way: challenge stop=yes calls it off"
        return None

    def apply(self, fight: Fight) -> Fight:
        if self.stop:
            refuse_if(not challenge.open_tasks(fight) and "no challenge is under way")
            return challenge.call_off(challenge.sum_up(fight))
        if not (self.name and self.tasks):
            raise Blocked("a challenge takes a name and tasks, as in challenge Siege Door:crafts:2")
        fight = (_next_scene(fight) if fight.ended else fight).say(
            f"Challenge: {self.name}", "heading"
        )
        for task in self.tasks:
            fight = fight.say(f"{task.name}: {task.skill.title()} against {rung(task.difficulty)}")
        return CHALLENGE.put(fight, Challenge(self.name, self.tasks))
