"""A Genesys stat block, gathered from any of the formats into the fields of `add`."""

import re
from difflib import get_close_matches
from typing import Any

from tracker.engine import printed
from tracker.engine.errors import Unreadable
from tracker.engine.house_rules.lore import TRAIT
from tracker.engine.language.names import MAX_NAME, fold
from tracker.engine.ruleset.card import Topic
from tracker.engine.ruleset.profiles import Gear, Profile
from tracker.engine.text import listed
from tracker.rules.genesys.characters.skills import CHARACTERISTICS, CORE, KINDRED
from tracker.rules.genesys.characters.weapons import STOCK
from tracker.rules.genesys.importers.loose_values import figure, several, table, text
from tracker.rules.genesys.scene.ranges import BANDS

RULES = "genesys"
UNARMED = "Fists"
MAX_TEXT = 5000
MOST_TEXTS = MOST_WEAPONS = 200
_RATED = re.compile(r"(adversary|silhouette)[\s:(\[]*(\$?)([0-9]{0,3})[)\]]?", re.IGNORECASE)


def _respelt(skill: str) -> str:
    """The core skill that this is a slip for, by its whole name or else by its first word."""
    words = re.findall(r"[^\W\d_]+", skill[:80])
    for count, cutoff in ((len(words), 0.88), (1, 0.75)) if words else ():
        typed = "-".join(words[:count]).casefold()
        alike = [each for each in (*CORE, *KINDRED) if each[0] == typed[0]]
        for close in get_close_matches(typed, alike, 1, cutoff):
            if close == typed:
                return skill
            if close.count("-") == count - 1:
                return skill.replace(words[0], close.title(), 1) if count == 1 else _title(close)
    return skill


def _title(core: str) -> str:
    return "{} ({})".format(*core.title().split("-"))


def quality(value: Any) -> str:
    """`Pierce 2`, from that text or from an object with its rating."""
    own, name = table(value), text(value)
    rating = figure(own.get("ranks", own.get("value", own.get("rating"))))
    rated = rating and own.get("israted", True)
    return f"{name[:1].upper()}{name[1:]}{f' {rating}' if rated else ''}" if name else ""


class Block:
    def __init__(self, where: str, name: str = "") -> None:
        self.where, self.name = where, name
        self.fields: dict[str, str] = {}
        self.skills: list[str] = []
        self.weapons: list[Gear] = []
        self.talents: list[str] = []
        self.equipment: list[str] = []
        self.dropped: list[str] = []
        self.guessed: list[str] = []
        self.texts: list[Topic] = []
        self.description: list[str] = []
        self.tags: list[str] = []
        self.notes: list[str] = []
        self.unread: list[str] = []

    def put(self, field: str, value: Any) -> None:
        if given := figure(value):
            self.fields[field] = given

    def threshold(self, field: str, value: Any) -> None:
        """Sheets that were never filled in say 0."""
        self.put(field, None if figure(value) == "0" else value)

    def type(self, said: str, *, unranked: bool = False) -> None:
        """Give the thresholds first. A minion group's skills are `unranked`."""
        if found := re.search("minion|rival|nemesis|^pc$", said.lower()):
            self.fields["type"] = found[0]
            return
        if "strain-threshold" in self.fields:
            kind, why = "nemesis", "it has strain"
        elif unranked:
            kind, why = "minion", "its skills have no ranks"
        else:
            kind, why = "rival", "it has no strain"
        self.fields["type"] = kind
        gives = f"gives the type {said[:20]}" if said else "gives no type"
        self.guessed.append(f"it {gives} and {why}, so it is read as a {kind}")

    def characteristics(self, given: Any) -> None:
        for name in CHARACTERISTICS:
            self.put(name, table(given).get(name))

    def skill_called(self, name: str, characteristic: Any) -> str:
        name = name.replace(",", " ")
        if fold(text(characteristic)) in CHARACTERISTICS and not self._names_one(name):
            return f"{name} ({text(characteristic)})"
        if not self._names_one(name) and (mended := _respelt(name)) != name:
            self.guessed.append(f"the skill {name} is read as {mended}")
            return mended
        return name

    @staticmethod
    def _names_one(skill: str) -> bool:
        return fold(skill).endswith(tuple(f"({each})" for each in CHARACTERISTICS))

    def skill(self, name: str, ranks: Any = None, characteristic: Any = None) -> None:
        """A minion group's skills have no ranks. Give the type first."""
        given = "" if self.fields["type"] == "minion" else figure(ranks)
        if name and given != "0":
            self.skills.append(f"{self.skill_called(name, characteristic)} {given}".rstrip())

    def talent(self, name: str, ranks: Any = None, said: str = "") -> None:
        """A talent or an ability. Adversary and Silhouette are figures of their own."""
        given = figure(ranks)
        if rated := _RATED.fullmatch(name):
            written = "" if rated[2] else rated[3]  # $1 is what a template left behind
            given = given or "".join(re.findall(r"^([0-9]{1,2})(?:\.|$)", said))
            self.fields[rated[1].lower()] = written or given or "1"
            if not (written or given):
                self.guessed.append(f"{name} gives no rank, so it is read as 1")
        elif name:
            self.talents.append(f"{name} {given}".rstrip())
            self.passage(TRAIT, name, said)

    def passage(self, kind: str, name: str, said: str) -> None:
        """What the book says of a talent, a quality or a spell."""
        if name and said and len(self.texts) < MOST_TEXTS:
            self.texts.append(Topic(name[:MAX_NAME], kind, said.strip()))

    def weapon(self, own: dict[str, Any], skill: str, characteristic: Any, damage: str) -> None:
        """`own` has the name, critical, range and qualities, which all the formats call alike."""
        name = text(own.get("name"))
        if len(self.weapons) >= MOST_WEAPONS:
            raise Unreadable(f"it has over {MOST_WEAPONS} weapons")
        if not name or not skill:
            self.dropped.append(f"weapon {name[:80]}: it has no {'skill' if name else 'name'}")
            return
        qualities = map(quality, several(own.get("qualities") or own.get("special")))
        values = {
            "skill": self.skill_called(skill, characteristic),
            "damage": damage or "0",
            "crit": figure(own.get("critical", own.get("crit"))) or "-",
            "qualities": ", ".join(filter(None, qualities)),
        }
        if not damage:
            self.guessed.append(f"{name} gives no damage, so it does 0")
        if reach := self._range(name, text(own.get("range"))):
            values["range"] = reach
        namesakes = [gear for gear in self.weapons if fold(gear.name).startswith(fold(name))]
        if any(fold(gear.name) == fold(name) for gear in namesakes):
            if any(gear.values == values for gear in namesakes):
                return
            name = f"{name} ({len(namesakes) + 1})"
        self.weapons.append(Gear("weapon", name, values))
        if notes := text(own.get("notes") or own.get("details")):
            self.equipment.append(f"{name}: {notes}")

    def _range(self, weapon: str, given: str) -> str:
        """The band that the text names, whatever stands around it; of several, the farthest."""
        words = re.findall(r"[a-z]{3,}", given[:200].casefold())
        named = [band for band in BANDS if any(band.startswith(word) for word in words)]
        if not given:
            self.guessed.append(f"{weapon} gives no range, so it has its skill's usual one")
        elif named[1:] or (
            not named and (named := get_close_matches("".join(words), BANDS, 1, 0.8))
        ):
            self.guessed.append(f"{weapon} gives the range {given[:40]}, read as {named[-1]}")
        return named[-1] if named else given

    def weapon_by_name(self, name: str) -> None:
        self.weapons.append(Gear("weapon", name, {}))

    @staticmethod
    def uncounted(item: str) -> str:
        """`2 Frag grenades` is a Frag grenade."""
        counted = re.match(r"\(?[0-9]{1,2}\)?x? ", item)
        return re.sub("(?<!s)s$", "", item[counted.end() :]) if counted else item

    def gear(self, item: str) -> None:
        """A stock weapon, or one of the library's, or else equipment."""
        name, values = self.uncounted(item), {}
        if len(self.weapons) >= MOST_WEAPONS:
            self.equipment.append(item)
            return
        if stock := next((each for key, each in STOCK.items() if fold(key) == fold(name)), None):
            figures = ("skill", "damage", "crit", "range", "hands")
            name, values = stock.name, {each: str(getattr(stock, each)) for each in figures}
        self.weapons.append(Gear("weapon", name, values, "equipment", item))

    def _prose(self, field: str, items: list[str], between: str) -> None:
        whole = between.join(dict.fromkeys(filter(None, items)))
        if len(whole) > MAX_TEXT:
            self.dropped.append(f"{field}: all past the first {MAX_TEXT:,} characters")
        self.fields[field] = whole[:MAX_TEXT]

    def armoury(self) -> Profile:
        """A weapon on its own."""
        broken = "" if self.weapons else self.dropped[0].partition(": ")[2]
        return Profile(self.where, gear=tuple(self.weapons), broken=broken, guessed=self._guesses())

    def _guesses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.guessed))

    def _lore(self) -> None:
        lines = {"notes": [*self.notes, *self.unread], "description": self.description}
        for field, own in lines.items():
            self.fields[field] = printed.as_lines([self.fields.get(field, ""), *own])
        self._prose("keywords", [self.fields.get("keywords", ""), *self.tags], ", ")
        self.guessed += [printed.unread_remark(self.unread)] if self.unread else []

    def profile(self, *, whole: bool = True) -> Profile:
        """A spreadsheet need not be `whole`: it may have no columns of characteristics."""
        if not self.name:
            return Profile(self.where, broken="it has no name")
        if whole and not self.fields.keys() & set(CHARACTERISTICS):
            return Profile(self.where, self.name, broken="it has no characteristics")
        strain = ["strain-threshold"] if self.fields["type"] in ("nemesis", "pc") else []
        needed = (*CHARACTERISTICS, "soak", "threshold", *strain)
        is_pc = self.fields["type"] == "pc" and not whole
        if not is_pc and (missing := [field for field in needed if field not in self.fields]):
            self.guessed.append(f"it gives no {listed(missing, 'or', most=9)}: the default stands")
        if self.fields["type"] != "pc":
            self.fields["weapon-defence"] = "no"  # its printed defence holds that of its weapons
        self._prose("talents", self.talents, ", ")
        self._prose("equipment", [item.removesuffix(".") for item in self.equipment], "; ")
        self._lore()
        return Profile(
            self.where,
            self.name,
            self.fields | ({} if is_pc else {"weapons": UNARMED}),
            tuple(self.weapons),
            lists={"skills": self.skills},
            carried_in="weapons",
            texts=tuple(dict.fromkeys(self.texts)),
            dropped=tuple(self.dropped),
            guessed=self._guesses(),
        )
