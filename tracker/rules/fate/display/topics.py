"""The rules that can be looked up. A squad's stunt is an effect, and explains itself."""

from tracker.engine.ruleset.card import Topic
from tracker.rules.fate.rolls.ladder import LADDER

STATUSES = {
    "boost": "One free invoke, which goes when it is used.",
    "full defence": "+2 to defend, until its next turn.",
    "owes an action": "Its next action has gone to a rally or to teamwork, so that turn is "
    "skipped.",
    "taken out": "It could not absorb a hit. The attacker says what becomes of it.",
    "conceded": "It left the conflict on its own terms.",
}

RULES = {
    "the ladder": f"{', '.join(f'{word} {number:+}' for number, word in LADDER.items())}. "
    "A word can be typed for its number.",
    "Fate dice": "Four dice, each +, 0 or -, added to the skill. Type the faces or the total.",
    "four actions": "Overcome, create an advantage, attack and defend. A turn is one action and "
    "a move of one zone.",
    "outcomes": "A roll fails below the opposition, ties level with it, succeeds by 1 or 2 shifts, "
    "and succeeds with style by 3 or more.",
    "shifts": "How far a roll beats its opposition. An attack's shifts are the size of its hit.",
    "success with style": "3 shifts or more: a boost for an overcome or a defence, and a second "
    "free invoke for an advantage. An attack may trade a shift for a boost.",
    "overcome": "Gets past an obstacle. A tie succeeds at a minor cost, and a failure may succeed "
    "at a serious one.",
    "success at a cost": "A failed overcome may succeed after all, for stress, a consequence, an "
    "aspect or a boost for the other side, or a turn in the story.",
    "teamwork": "Each helper with the skill at Average (+1) or better adds 1, and gives up an "
    "action.",
    "several targets": "An attack's total may be divided among them, and each defends alone.",
    "weapon": "Its rating is added to a hit. A tie is then a hit too, and gives no boost.",
    "armour": "Its rating comes off a hit. One that is brought to 0 gives the attacker a boost.",
    "create an advantage": "Success puts an aspect in play with a free invoke, or adds one to an "
    "aspect that is there. A tie gives only a boost, or on an aspect in play the free invoke.",
    "attack": "Each shift above the defence is a shift of the hit. A tie gives the attacker a "
    "boost.",
    "defend": "The roll against an attack, which costs no action: Athletics, or Will against a "
    "mental one, unless the defender names another. With the option defence=best, Fight meets "
    "Fight where it is the better. Winning by 3 gives a boost.",
    "aspect": "A phrase that is true of a character, a squad or the scene, and can be invoked or "
    "compelled. Whether it fits is for the table to say.",
    "invoke": "After the dice fall, an aspect gives +2 or a reroll. It takes a free invoke, or "
    "else a fate point, and each side pays for an aspect only once on a roll. Against a fixed "
    "difficulty, the GM's raises it by 2.",
    "secret aspect": "The GM's alone, until an advantage finds it or it is invoked or compelled.",
    "free invoke": "An invoke that costs no fate point, from an advantage or a consequence. "
    "Several can be spent on one roll.",
    "compel": "An aspect makes trouble for a character, who earns a fate point by accepting or "
    "pays one to refuse. The trouble is the GM's to tell.",
    "fate points": "They pay for invokes, and for refusing compels. The GM has one for each PC in "
    "each scene, with any that NPCs earned by conceding the last. An NPC spends its own first.",
    "refresh": "The least fate points with which a PC begins a game session: 3 unless set.",
    "stress": "A hit is absorbed by one box worth at least its shifts, with any consequences to "
    "make up the rest. Physique and Will set the tracks' lengths, and end clears them.",
    "consequences": "A mild one absorbs 2 shifts, a moderate 4 and a severe 6, and each is an "
    "aspect with a free invoke for the attacker's side. They outlast the conflict.",
    "extreme consequence": "A last resort that absorbs 8 shifts, and replaces an aspect other than "
    "the concept. No roll mends it.",
    "recovery": "An overcome against 2, 4 or 6, and 2 more on oneself. A mild consequence then "
    "clears after one whole scene, a moderate after a session and a severe after a scenario.",
    "victories": "In a contest each side rolls one overcome an exchange. The highest earns a "
    "victory, or two if it alone succeeds with style, and a tie brings a twist. Failing an "
    "advantage forfeits the roll, and an attack makes it a conflict.",
    "tasks": "A challenge is an overcome for each task, and the outcomes are read together.",
    "supporting NPC": "It has stress boxes, and only a mild consequence.",
    "concede": "Before the dice fall, a character may leave the conflict on its own terms. It "
    "earns a fate point, and one more for each consequence taken in it.",
    "exchange": "A round, in which each has a turn. The order goes by Notice, or by Empathy in a "
    "mental conflict.",
    "zones": "The parts of the scene: moving one is free once a turn, and going further or past an "
    "obstacle is an overcome. Until some are linked, any two are taken for neighbours.",
    "nameless NPC": "An Average, Fair or Good one has 0, 1 or 2 stress boxes, for hits of both "
    "kinds, and no consequences.",
    "mob": "Nameless NPCs who act as one, with +1 in their own skills for each member after the "
    "first. Shifts left over from felling one pass to the next.",
    "stunt": "A character's own counts in rolls if an effect bears its name, and is otherwise "
    "left to the GM. A squad's counts when a rally is given stunt=yes.",
    "squad": "A group with a concept, a trouble, a stunt and three skills: Operations, Equipment "
    "and Recon. Only Operations attacks and defends.",
    "rally": "A member gives up its action to roll a squad skill, and the result holds for every "
    "member. Each helper lowers the difficulty by 1, and loses its next action.",
    "plan of attack": "A rally with Operations that can open the fight. The players tell a good "
    "outcome for each shift above the difficulty, and the GM a bad one for each below.",
}

TOPICS = (
    *(Topic(name, "status", text) for name, text in STATUSES.items()),
    *(Topic(name, "rule", text) for name, text in RULES.items()),
)
