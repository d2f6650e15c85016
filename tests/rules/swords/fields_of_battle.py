"""Set-ups for the Song of Swords tests. Nobody is a PC, so the program rolls unless told."""

from tests.table import Table

ALDO = "add Aldo side=red adr=5 cp=12 at=C3"
ORC = "add Orc side=blue adr=3 at=C2"
BREE = "add Bree side=red adr=4 cp=12 at=C4"


def field(*commands):
    return Table("swords", " · ".join(commands))


def duel(*more):
    """Aldo, on C3, holds initiative over the Orc to his north."""
    return field(ALDO, ORC, *more, "start", "lock Aldo Orc")


def pair(formation, *more):
    """Aldo and Bree share C3, and the Orc to their north holds initiative."""
    return field(ALDO, BREE, ORC, f"pair Aldo Bree {formation}", *more, "start", "lock Orc Aldo")


def advised(table):
    """The top suggestion, past the `advance` that does it and ends the turn."""
    return next(each for each in table.offered if not each.startswith("advance"))


def points(table, *names):
    found = [table.counter(name, "retreat") for name in names]
    return found[0] if len(found) == 1 else found


def square(table, name):
    return table.unit(name)["square"]


def leads(table, name):
    return table.unit(name)["initiative_over"]


def phase(table):
    return table.fight.round, table.fight.records["swords.phase"].number


def next_phase(table):
    """Pass every turn that is left, taking the default of whatever waits."""
    was = phase(table)
    while phase(table) == was:
        table.settle()
        table("next")


def order(table):
    return [slot["units"] for slot in table.state["order"]]


def blow(table, attack, defence, scored, stopped):
    """An exchange by dice, with both results called."""
    return table(f"{attack} result={scored} · {defence} result={stopped}")
