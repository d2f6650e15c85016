"""The cast of the Fate tests. They act in the order in which they are added."""

from tests.table import Table

CAST = """
    option dice=ask
    add Lara side=players notice=4 fight=3 athletics=2 physique=1 will=0 aspects=Ex-cop,Stubborn
    add Tony side=players notice=3 shoot=2 athletics=1 physique=0 will=0 aspects=Medic
    add Mich side=players notice=2 athletics=0 physique=3 will=0 aspects=Quiet
    add Queen side=aliens notice=1 fight=4 athletics=1 will=3 aspects=Huge
    squad Defenders Lara,Tony,Mich concept="Dogs of War" trouble="In Over Our Heads" best=operations
"""


def prepared(commands=""):
    return Table("fate", f"{CAST}\n{commands}")


def started(commands="", before=""):
    return prepared(f"{before}\nstart\n{commands}")


def held(table, name):
    """A unit's aspects, other than its own, with their free invokes."""
    aspects = table.unit(name)["aspects"]
    return {each["name"]: each["free"] for each in aspects if each["kind"] != "character"}


def ticked(table, name, track="physical"):
    return table.unit(name)["ticked"][track]


def gm_points(table):
    return table.state["counters"]["fate"]["value"]
