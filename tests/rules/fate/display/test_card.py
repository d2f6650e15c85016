from tests.rules.fate.fights import prepared, started
from tests.rules.reading import card_of, entry_of, lines_of, unlisted_fields
from tracker.rules.fate.combat.attack import Attack
from tracker.rules.fate.rolls.opposition import Opposition
from tracker.rules.fate.rolls.overcome import Overcome
from tracker.rules.fate.rolls.rolling_and_invoking import Invoke
from tracker.rules.fate.scene.compel import Compel
from tracker.rules.fate.squads.rally import Rally


def test_a_sheet_reads_as_the_game_prints_one():
    table = started(before="squad Defenders stunt=blitzkrieg · set Lara shoot=3 stunts=Backup")
    table("aspect Cornered on=Lara invokes=2 for=aliens · dmg Lara 4 · absorb Lara box=2 mild=Cut")
    assert card_of(table, "Lara").kind == "PC"
    assert lines_of(table, "Lara") == [
        "Ex-cop Stubborn Cornered 2 free for aliens",
        "Great (+4) Notice",
        "Good (+3) Fight Shoot",
        "Fair (+2) Athletics",
        "Average (+1) Physique",
        "Mediocre (+0) Will",
        "Physical 1□ 2■ 3□ Mental 1□ 2□ Consequences 2■ 4□ 6□ Fate points 3",
        "Mild Cut 1 free for aliens",
        "Squad Defenders Dogs of War In Over Our Heads",
        "Operations +2 Equipment +1 Recon +1",
        "Blitzkrieg +2 with Operations to attack or plan, when the enemy is taken by surprise",
        "Backup (the GM applies it)",
    ]


def test_a_mobs_skills_count_its_numbers():
    table = prepared("add Drones side=aliens nameless=fair mob=4 fight=2 · dmg Drones 2")
    assert card_of(table, "Drones").kind == "Fair mob"
    assert lines_of(table, "Drones") == [
        "Great (+4) Fight",
        "These count +2 for its numbers",
        "Members 3/4 Stress 1□",
    ]


def test_a_pc_with_no_sheet_has_few_question_marks():
    assert lines_of(prepared("add Bo side=players"), "Bo") == [
        "Aspects ?",
        "Skills ? type called totals",
        "Physical 1□ 2□ ? Mental 1□ 2□ ? Consequences 2□ 4□ 6□ Fate points 3",
    ]


def test_a_fate_point_that_is_due_is_on_the_card():
    table = started("attack Lara Queen result=3 against=3 · invoke Huge by=Lara")
    assert "1 fate point to come when the conflict ends" in lines_of(table, "Queen")[-1]


def test_a_skill_attacks_if_it_can_and_otherwise_overcomes():
    table = started("add Drone side=aliens nameless=average zone=Yard · zone Hall Lara,Queen")
    assert entry_of(table, "Lara", "Fight").action() == Attack(1, 4, "fight")
    assert entry_of(table, "Queen", "Great (+4)  ").action().skill == "fight"
    assert entry_of(table, "Tony", "Shoot").action() == Attack(2, 5, "shoot")
    assert entry_of(table, "Lara", "Notice").action() == Overcome(1, "notice", Opposition())
    assert entry_of(table, "Lara", "Notice").field == "notice"


def test_a_squad_skill_is_a_rally():
    rallies = [entry_of(started(), "Lara", skill).action() for skill in ("Operations", "Recon")]
    assert rallies == [
        Rally(1, "operations", "attack", Opposition(unit=4)),
        Rally(1, "recon", "overcome", Opposition()),
    ]


def test_an_aspect_is_invoked_on_a_roll_and_otherwise_compelled():
    table = started()
    assert entry_of(table, "Lara", "Ex-cop").action() == Compel(1, "Ex-cop")
    table("attack Lara Queen result=3 against=3")
    assert entry_of(table, "Lara", "Ex-cop").action() == Invoke("Ex-cop")


def test_a_players_card_aims_at_no_hidden_unit():
    table = started("set Queen hidden=yes")
    fight, rally = (entry_of(table, "Lara", s, players=True) for s in ("Fight", "Operations"))
    assert fight.action() == Overcome(1, "fight", Opposition())
    assert rally.action() == Rally(1, "operations", "overcome", Opposition())


def test_the_editor_folds_away_only_book_keeping():
    assert unlisted_fields(prepared()) == ["owes", "defending"]


def test_the_everyday_verbs_have_keys():
    rules = prepared().fight.rules
    keys = {action.verb: action.key for action in rules.actions}
    assert [keys[verb] for verb in rules.everyday] == ["i", "c", "A", "v", "m", "y"]
