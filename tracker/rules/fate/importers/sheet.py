"""A character as it is printed, gathered into the fields of `add`."""

import re
from collections.abc import Iterator

from tracker.engine import printed
from tracker.engine.errors import Unreadable
from tracker.engine.house_rules.lore import TRAIT
from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.language.words import quote
from tracker.engine.ruleset.card import Topic
from tracker.engine.ruleset.profiles import Gear, Profile, is_blank
from tracker.rules.fate.characters.character import QUALITIES, SKILLS, SQUAD_SKILLS, TRACKS
from tracker.rules.fate.importers import printed_stunts
from tracker.rules.fate.rolls.ladder import LADDER, rung

RUNGS = {word.lower(): number for number, word in LADDER.items()}
APPROACHES = ("careful", "clever", "flashy", "forceful", "quick", "sneaky")
_WORD, _FIGURE = "|".join(RUNGS), r"[-+−–] ?[0-9]{1,2}(?![0-9])"
RATING = re.compile(
    rf"\b(?P<word>{_WORD})\b(?: ?[(\[/] ?(?P<beside>{_FIGURE}|[0-9]{{1,2}})(?: ?[)\]])?"
    rf"| (?P<next>{_FIGURE}))?"
    rf"|(?<![^\s(\[:,])[(\[]?(?P<figure>{_FIGURE}|[0-9](?![\w.]))[)\]]?"
    rf"(?: \(?(?P<after>{_WORD})\b\)?)?",
    re.IGNORECASE,
)
MOOK = re.compile(r"(?i)(?:skilled|good|bad) \(([-+−–][1-4])\) at:? (.{1,300})")
"""Fate Accelerated's nameless have no skills, but a few things that they are good or bad at."""
_ASIDE = re.compile(r" ?[(\[][^()\[\]]{16,200}[)\]]")
_SKILL = re.compile(r"[^\W\d_][\w'’/-]{0,24}(?: \(?[^\W\d_][\w'’/-]{0,24}\)?){0,2}")
_STUNT = re.compile(r"(?P<name>[^\W_][^.:!?]{0,58}?)(?:(?P<end>[!?])|[.:]| [–—-]) (?P<text>\S.*)")
_BOXES = re.compile(r"[□☐❏❑◻▢○◯O■☒]|\[ ?[0-9xX]? ?\]|\( ?[0-9]? ?\)")
_TRACK = re.compile(r"(?i)\b(physical|mental)\b")
_OF_A_KIND = re.compile(
    r"average|fair|good|nameless|supporting|main|major|npcs?|mob|of|x|\(\+[1-3]\)|[0-9]{1,2}|[ ,]"
)
LONGEST_LIST = 5000


def rating(found: re.Match[str]) -> int:
    word, figure = (
        found["word"] or found["after"],
        found["beside"] or found["next"] or found["figure"],
    )
    number = int(re.sub("[−–]", "-", figure).replace(" ", "")) if figure else RUNGS[word.lower()]
    if word and RUNGS[word.lower()] != number:
        raise Unreadable(f"“{found[0]}” cannot be read: the ladder has {rung(RUNGS[word.lower()])}")
    return number


def rated(line: str) -> list[tuple[str, int]] | None:
    """The skills of a line, each before its rating or after it. None if it is no such line."""
    if mook := MOOK.fullmatch(line := _ASIDE.sub("", line).strip(" .")):
        number, deeds = int(re.sub("[−–]", "-", mook[1])), _names(mook[2])
        fit = all(re.fullmatch(r"[^\W\d_][\w'’ -]{0,39}", deed) for deed in deeds)
        return [(deed, number) for deed in deeds] if fit else None
    found = list(RATING.finditer(line))
    if not found or len(line) > LONGEST_LIST:
        return None
    edges = [0, *(edge for each in found for edge in each.span()), len(line)]
    between = [
        line[start:end].strip(" :;,=–—-")
        for start, end in zip(edges[::2], edges[1::2], strict=True)
    ]
    if between[0] and between[-1]:
        return None
    lists = [_names(text) for text in (between[:-1] if between[0] else between[1:])]
    if not all(_is_a_skill(name) for names in lists for name in names):
        return None
    return [
        (name, rating(each)) for each, names in zip(found, lists, strict=True) for name in names
    ]


def _names(text: str) -> list[str]:
    names = (name.strip(" .") for name in re.split(r"[,;&]|\band\b", text))
    return [name for name in names if not is_blank(name) and name.lower() != "none"]


def _is_a_skill(name: str) -> bool:
    is_known = fold(name) in (*SKILLS, *APPROACHES)
    return is_known or bool(_SKILL.fullmatch(name) and name[0].isupper())


def _boxes(text: str) -> int | None:
    """From `3 boxes`, `1 2 3` or a row of boxes."""
    text = re.sub(r"(?i)\b(?:stress|box(?:es)?|tracks?|and)\b|[:,;.|/]", " ", text).strip()
    if re.fullmatch(r"(?i)no(ne)?|[-–—]", text):
        return 0
    figures = re.findall(r"[0-9]", text) if re.fullmatch(r"[0-9 ]{1,20}", text) else []
    if figures:
        are_boxes = {*figures} == {"1"} or "123456789".startswith("".join(figures))
        return len(figures) if are_boxes else int(text) if len(figures) == 1 else None
    left = _BOXES.sub("", text)
    return len(_BOXES.findall(text)) if text != left and re.fullmatch("[0-9 ]*", left) else None


class Sheet:
    def __init__(self, where: str, name: str) -> None:
        self.where, self.name = where, name
        self.fields: dict[str, str] = {}
        self.aspects: list[str] = []
        self.skills: dict[str, int] = {}
        self.stunts: dict[str, str] = {}
        self.description: list[str] = []
        self.notes: list[str] = []
        self.unread: list[str] = []
        self.guessed: list[str] = []

    def aspect(self, name: str, role: str = "") -> None:
        name = name.strip(" ;,")
        if marked := re.fullmatch(r"(?i)(.*) \((?:high )?(concept|trouble)\)", name):
            name, role = marked[1], marked[2].lower()
        if len(name) > MAX_NAME:
            self.unread.append(f"Aspect: {name}")
        elif not is_blank(name):
            self.aspects.append(name)
            self.fields |= {role: name} if role else {}

    def listed_aspects(self, text: str) -> None:
        """Several on one line."""
        if len(parts := re.split("[;•|]", text)) == 1 and parts != (
            parts := printed.parted(text, r",(?![”\"])|(?<=,[”\"]) ")
        ):
            self.guessed.append(f"the commas in “{text[:60]}” are taken to part its aspects")
        for each in parts:
            self.aspect(each)

    def skill_line(self, line: str) -> bool:
        if (found := rated(line)) is None:
            return False
        for name, number in found:
            if self.skills.setdefault(fold(name), number) != number:
                raise Unreadable(f"it gives {name} two ratings")
        self.unread += (aside.strip(" ()[]") for aside in _ASIDE.findall(line))
        return True

    def stunt(self, item: str) -> None:
        found = _STUNT.fullmatch(item) or re.fullmatch(
            r"(?P<name>[^(]{1,60}?) \((?P<text>.{20,})\)\.?(?P<end>)", item
        )
        if found and len(found["name"].split()) <= 8:
            self.stunts[printed.item_name(found["name"] + (found["end"] or ""))] = found["text"]
        elif len(item) <= 60 and not is_blank(item):
            self.stunts |= (
                {printed.item_name(item.rstrip(".")): ""}
                if item.rstrip(".").lower() != "none"
                else {}
            )
        elif not is_blank(item):
            self.stunts[f"Stunt {len(self.stunts) + 1} of {printed.item_name(self.name)[:40]}"] = (
                item
            )

    def stress(self, text: str, track: str = "") -> None:
        pieces = _TRACK.split(text)
        if track or len(pieces) == 1:
            counts = dict.fromkeys([track] if track else TRACKS, _boxes(text))
        else:
            leads = _boxes(pieces[0]) is not None
            beside = pieces[:-1:2] if leads else pieces[2::2]
            counts = {t.lower(): _boxes(own) for t, own in zip(pieces[1::2], beside, strict=True)}
        if None in counts.values():
            self.unread.append(f"{track.title() or 'Stress'}: {text}")
            self.guessed.append(
                "its stress cannot be read, so it has the boxes that the rules give"
            )
            return
        if not track and len(pieces) == 1 and any(counts.values()):
            self.guessed.append("it gives one stress track, which is taken for each of the two")
        self.fields |= {f"{each}-boxes": str(count) for each, count in counts.items()}

    def consequences(self, text: str) -> None:
        """Its slots. One that is filled is harm, which an entry does not have."""
        slots = re.findall("(?i)mild|moderate|severe", text)
        rest = re.sub(
            r"(?i)mild|moderate|severe|consequences?|slots?|only|one|and|stress|[\W\d_]", "", text
        )
        if [slot.lower() for slot in slots] == ["mild"] and not rest:
            self.fields["supporting"] = "yes"
        elif rest or len(slots) not in (0, 3):
            self.unread.append(f"Consequences: {text}")

    def kind(self, text: str) -> bool:
        """`Fair nameless NPC`, `mob of 4` or `supporting NPC`. False if it says anything else."""
        said = text.lower()
        if _OF_A_KIND.sub("", said) or not re.search("[a-z]{3}", said):
            return False
        if quality := next((word for word in QUALITIES if word in said), None):
            self.fields["nameless"] = quality
        self.fields |= {"supporting": "yes"} if "supporting" in said else {}
        if size := re.search(r"(?:mob of |x ?)([0-9]{1,2})", said):
            self.fields["mob"] = size[1]
        if "nameless" in said and "nameless" not in self.fields:
            self.fields["nameless"] = "?"
        return True

    def _skill_fields(self) -> Iterator[tuple[str, str]]:
        yield from ((name, str(n)) for name, n in self.skills.items() if name in SKILLS)
        own = {name: n for name, n in self.skills.items() if name not in SKILLS}
        self.unread += (f"{name.title()} {n:+}" for name, n in own.items() if name in SQUAD_SKILLS)
        if listed := [quote(f"{name}:{n}") for name, n in own.items() if name not in SQUAD_SKILLS]:
            yield "skills", ", ".join(filter(None, (self.fields.get("skills"), *listed)))

    def profile(self) -> Profile:
        if not self.name:
            return Profile(self.where, broken="it has no name")
        fields = self.fields | dict(self._skill_fields())
        if fields.get("nameless") == "?":
            best = min(max([1, *self.skills.values()]), len(QUALITIES))
            fields["nameless"] = list(QUALITIES)[best - 1]
            self.guessed.append(f"it is nameless, and by its best skill {fields['nameless']}")
        if self.aspects:
            quoted = (
                '"{}"'.format(each.replace('"', '""')) for each in dict.fromkeys(self.aspects)
            )
            fields["aspects"] = ", ".join(filter(None, (*quoted, fields.get("aspects"))))
        stunts = ", ".join(self.stunts)
        if len(stunts) > LONGEST_LIST:
            raise Unreadable(f"the names of its stunts come to over {LONGEST_LIST:,} characters")
        lines = {"notes": [*self.notes, *self.unread], "description": self.description}
        fields |= {
            key: printed.as_lines([fields.get(key, ""), *own]) for key, own in lines.items() if own
        }
        remarks = [printed.unread_remark(self.unread)] if self.unread else []
        read = {name: printed_stunts.effect(text) for name, text in self.stunts.items()}
        name, _, epithet = self.name.partition(", ")
        return Profile(
            self.where,
            name if fold(epithet) in map(fold, self.aspects) else self.name,
            fields | ({"stunts": stunts} if stunts else {}),
            tuple(
                Gear("effect", stunt, values, yields=True)
                for stunt, values in read.items()
                if values
            ),
            guessed=tuple(dict.fromkeys([*self.guessed, *remarks])),
            texts=tuple(Topic(name, TRAIT, text) for name, text in self.stunts.items() if text),
        )
