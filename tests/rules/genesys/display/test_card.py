from tests.rules.reading import card_of, entry_of, lines_of, unlisted_fields
from tracker.rules.genesys.characters.skills import Skill
from tracker.rules.genesys.combat.attack import Attack
from tracker.rules.genesys.rolls.skill_check import SkillCheck


def test_a_stat_block_reads_as_the_game_prints_one(cast):
    cast('weapon Sabre skill=melee damage=+3 crit=2 qualities="Defensive 1"')
    cast("set Vale type=nemesis weapons=Rifle,Sabre ranged=1 melee-defence=1 adversary=1")
    cast("set Vale wounds=3 strain=1 criticals=34,95 silhouette=2 equipment=Whistle")
    assert card_of(cast, "Vale").kind == "nemesis"
    assert lines_of(cast, "Vale") == [
        "Br 2 Ag 3 Int 2 Cun 2 Will 2 Pr 3",
        "Soak 3 Wounds 3/12 Strain 1/12 Melee defence 2 Silhouette 2",
        "Seeing Stars 34, Easy past, but adds 10 to the next",
        "Cracked Ribs 95, Hard 2 strain for each action · not in force",
        "Adversary 1 Upgrades the difficulty of attacks against it by 1",
        "Rifle PAA damage 8, crit 3, long · Ranged",
        "Sabre AA damage 5, crit 2, engaged, Defensive 1 · Melee",
        "Leadership PPA Ranged PAA",
        "Carries Whistle",
        "2 criticals An injury, which Medicine heals. Each adds 10 to the next.",
    ]


def test_a_minion_groups_dice_fall_with_its_numbers(cast):
    cast("dmg Troopers 26 soak=no")
    assert card_of(cast, "Troopers").kind == "minion group"
    assert lines_of(cast, "Troopers")[1::2] == [
        "Soak 3 Wounds 26/40, 5 each Minions 3/8",
        "Discipline PP Ranged PP",
    ]


def test_a_pc_with_no_sheet_has_few_question_marks_and_keeps_what_is_called(cast):
    cast("add Bo side=players")
    assert lines_of(cast, "Bo") == [
        "Soak ? Wounds 0/? Strain 0/?",
        "Any weapon damage ?: its player calls results, or names one as it attacks",
    ]
    cast.begin("Bo")
    cast("attack Bo Vale pool=PPA damage=7 result=- · set Bo cool=2")
    assert lines_of(cast, "Bo")[1].startswith("Any weapon PPA damage 7")
    assert lines_of(cast, "Bo")[2] == "Ranged PPA Cool 2 ranks"
    cast("set Bo weapon=Blade")
    assert lines_of(cast, "Bo")[1] == "Blade damage Brawn+2, crit 3, engaged · Melee"


def test_a_squad_is_on_the_cards_of_its_leader_and_its_minions(squad):
    assert "Leads 8 minions, silhouette 2" in lines_of(squad, "Vale")
    ranked = "Squad Vale's: takes no turn, and cannot be targeted singly"
    assert ranked in lines_of(squad, "Troopers")


def test_a_weapon_attacks_the_foe_in_its_reach_and_a_skill_is_checked(fight):
    fight("set Ash weapons=Rifle,Blade · range Ash Troopers engaged · range Ash Vale long")
    assert entry_of(fight, "Ash", "Blade").action() == Attack(1, 3, "Blade")
    assert entry_of(fight, "Ash", "Ranged").action() == SkillCheck(1, Skill("Ranged"))
    assert entry_of(fight, "Ash", "Wounds").field == "threshold"


def test_a_players_card_betrays_no_hidden_unit(cast):
    cast("add Scouts side=players size=3 squad=Ash · set Scouts,Vale,Troopers hidden=yes")
    assert "Leads 3 minions, silhouette 2" in lines_of(cast, "Ash")
    assert lines_of(cast, "Ash", players=True) == lines_of(cast, "Ash")[:-1]
    assert entry_of(cast, "Ash", "Rifle", players=True).action() is None


def test_the_editor_folds_away_only_book_keeping(cast):
    assert unlisted_fields(cast) == ["exposed", "aim", "boosts", "setbacks"]


def test_the_everyday_verbs_have_keys(cast):
    keys = {action.verb: action.key for action in cast.fight.rules.actions}
    assert [keys[verb] for verb in cast.fight.rules.everyday] == ["m", "M", "v", "f", "c", "i"]
