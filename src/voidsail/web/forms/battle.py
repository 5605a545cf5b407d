"""Forms for a battle's sides, its reinforcements and a surrender."""

from voidsail.commands.battle.fights import open_fight
from voidsail.text.ids import write_id
from voidsail.views.offers.battle import fit_to_fight, strangers
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import ROOM, Box, Form, Given, Maker, number, pick, tick
from voidsail.world.world import Thing, World

_OURS, _SIDES = "The party", ("The enemy", "A third side")


def start(world: World, given: Given) -> Form:
    """Each list's values are `SIDE=WHO`. The ship that the link names starts on the enemy's side."""

    def sides(key: int) -> dict[str, str]:
        return {f"{side}={write_id(key)}": side for side in (_OURS, *_SIDES)}

    def placed(thing: Thing, ours: bool) -> Box:
        side = _OURS if ours else _SIDES[0] if thing.name == given.get("ships") else None
        return pick("side", thing.name, sides(thing.id), "Stays out", side and f"{side}={write_id(thing.id)}")

    boxes = sorted((placed(*fighter) for fighter in fit_to_fight(world)), key=lambda box: not box.value)
    newcomers = {f"{_SIDES[0]}={key}": name for key, name in strangers(world).items()}
    stranger = pick("side", "A stranger joins the enemy", newcomers, "None")
    captain = Box(
        "auto",
        "The captain plays",
        shape="ticks",
        choices={side: side for side in _SIDES},
        value=_SIDES[0] if "auto" in given else None,
    )
    return Form(
        "Who fights, and on whose side?",
        "Start the battle",
        [*boxes[: ROOM - 1], stranger],
        [*boxes[ROOM - 1 :], captain],
        fixed={"only_named": True},
    )


def join(world: World, given: Given) -> Form:
    fight = open_fight(world)
    idle = lists.things(thing for thing, _ in fit_to_fight(world) if thing.id not in fight.fighters)
    sides = {fighter.side: fighter.side for fighter in fight.fighters.values()}
    return Form(
        "Who joins the battle?",
        "Bring them in",
        [
            pick("name", "Who", idle | strangers(world)),
            pick("side", "On the side of", sides, "Their allies, or else themselves"),
            tick("auto", "The captain plays their turns"),
        ],
    )


def surrender(world: World, given: Given) -> Form:
    fight = open_fight(world)
    able = (key for key, fighter in fight.fighters.items() if fighter.out in (None, "silent"))
    names = {write_id(key): fight.name(key) for key in able}
    return Form(
        "Who surrenders?",
        "Surrender",
        [pick("ship", "Strikes their colours", names, value=fight.turn and write_id(fight.turn.ship))],
        [pick("to", "To", names, "The nearest enemy")],
        about="A ship that surrenders is captured, and can be taken as a prize.",
        grave=True,
    )


def fight_out(world: World, given: Given) -> Form:
    return Form(
        "Let the captains fight it out?",
        "Fight it out",
        [number("rounds", "For how many rounds", "To the end")],
        about="Every ship is played for you, and the party may lose. Play stops if a character is in peril.",
    )


FORMS: dict[str, Maker] = {
    "battle start": start,
    "battle join": join,
    "battle surrender": surrender,
    "battle auto": fight_out,
}
