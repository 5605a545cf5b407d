"""What is offered before, in and after a fight."""

from collections.abc import Iterable, Iterator

from voidsail.battle.gathering import cannot_fight
from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.crew import monsters
from voidsail.play.ship import prizes
from voidsail.text.ids import write_id
from voidsail.text.names import key_as_words
from voidsail.views.battle.shapes import ActionStatus, BattleView, OwnTurn
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.status.conditions import wreck_remedies
from voidsail.world import places
from voidsail.world.world import World

_WHEEL = {"L": "Turn left", "F": "Ahead", "R": "Turn right"}


def wreck(slot: str, world: World, ship: Ship) -> Iterator[Offer]:
    style = "primary" if world.of_party(ship) else ""
    for remedy in wreck_remedies(world, ship):
        yield Offer(slot, remedy.text, remedy.command, remedy.arguments, about=ship.name, style=style)


def spoils(slot: str, world: World) -> Iterator[Offer]:
    """Offers to take each prize, and to salvage each wreck, that is beside the party's ship."""
    if (ours := world.party_ship) is None:
        return
    for ship in (ship for ship in world.onstage() if places.beside(world, ours, ship)):
        if prizes.can_take(world, ours, ship):
            ships = {"prize": write_id(ship.id), "ship": write_id(ours.id)}
            yield Offer(slot, f"Take the prize: {ship.name}", "ship take", ships, style="primary")
        if prizes.can_salvage(ship):
            sifted = {"wreck": write_id(ship.id)}
            yield Offer(slot, f"Salvage {ship.name}", "ship salvage", sifted, style="primary")


def fit_to_fight(world: World, offstage: Iterable[Ship] | None = None) -> list[tuple[Ship | Creature, bool]]:
    """Each ship and monster that could fight, and whether it sails with the party. Those come first.

    Of the ships that are offstage, it considers those given, or else all.
    """
    listed = world.ships.values() if offstage is None else (*world.onstage(), *offstage)
    ships = [ship for ship in listed if not (ship.wrecked or cannot_fight(world, ship))]
    present: list[Ship | Creature] = [*ships, *(foe for foe in monsters.roaming(world) if foe.vitals.hp)]
    own = world.party_ship
    allies = filter(world.of_party, ships)
    ours = {ship.id for ship in allies if own and (ship is own or places.beside(world, own, ship))}
    return sorted(((thing, thing.id in ours) for thing in present), key=lambda pair: not pair[1])


def strangers(world: World) -> dict[str, str]:
    kinds = {f"new:{kind}": key_as_words(kind).capitalize() for kind in world.rules.hulls}
    return kinds | {f"new:{kind}": f"Monster: {key_as_words(kind)}" for kind in world.rules.monsters}


def at_peace(world: World, offstage: Iterable[Ship]) -> Iterator[Offer]:
    """`offstage` are those of the offstage ships that the page lists."""
    yield from spoils("spoils", world)
    label = "And a stranger with a trained crew, or a monster"
    stranger = Blank("ships", label, "None", strangers(world), required=False)
    given, fit = {"only_named": True, "two_sides": True}, fit_to_fight(world, offstage)
    yield Offer("start", "Start the battle", "battle start", given, [stranger], checked=True, detail=fit)


def steering(view: BattleView) -> Iterator[Offer]:
    """The wheel takes one step, and the map goes to any hex in reach."""
    if isinstance(view.turn, OwnTurn) and view.turn.speed and view.turn.stations:
        step = Blank("path", "A step", choices=_WHEEL, sift=True)
        # A spent wheel stays, greyed, or End the turn would slide under a pointer that is still steering.
        spent = None if view.turn.speed_left else "no Speed is left"
        yield Offer("wheel", "Steer", "battle move", {}, [step], quiet=True, refused=spent, detail=_WHEEL)
    goal = Blank("to", "A hex", choices={move.hex: move.hex for move in view.moves})
    yield Offer("map", "Move", "battle move", {}, [goal])


def actions(listed: Iterable[ActionStatus], *, master: bool) -> Iterator[Offer]:
    """An offer for each listed action. The battle has checked them already, so none is checked again."""
    for action in listed:
        blanks = []
        if action.action == "hail":
            label = f"What to say to {action.detail}"
            blanks.append(Blank("message", label, "Strike your colours!", required=False))
        if action.action == "hail" and master:
            label = f"DC of the hail to {action.detail}"
            blanks.append(Blank("dc", label, "DC", least=0, most=100, required=False))
        if action.action == "attack":
            label = f"Damage of the attack on {action.detail}"
            blanks.append(Blank("damage", label, "Damage; 0 for a miss", least=0, dice=True))
        slot = ("station", action.station if master else "own")
        yield Offer(slot, action.label, action.command, action.args, blanks, checked=True, detail=action)


def in_battle(world: World, view: BattleView) -> Iterator[Offer]:
    for ship in (world.ships[seen.id] for seen in view.ships if not seen.monster):
        yield from wreck("wrecks", world, ship)
    if view.over:
        yield from (taken := list(spoils("passing", world)))
        yield Offer("passing", "End the battle", "battle end", style="" if taken else "primary")
        return
    if view.dying:
        # The panel of those in danger has the help and the save.
        return
    yield from steering(view)
    yield from actions(view.actions, master=True)
    yield Offer("passing", "End the turn" if view.turn else "Go on", "battle next", style="primary")
    yield Offer("passing", "Let the captain play it", "battle auto", {"turn": True})
    yield Offer("ending", "Fight it out", "battle auto", opens_form=True)
    yield Offer("ending", "Board at your own table", "battle melee", opens_form=True)
    yield Offer("ending", "Roll the hands' fight", "battle melee", {"roll": True})
    newcomer = Blank("name", "Who joins", "new:wasp")
    yield Offer("ending", "Reinforcements", "battle join", {}, [newcomer], opens_form=True, checked=True)
    ships = {write_id(ship.id): ship.name for ship in view.ships}
    fighting = Blank("ship", "Who gives up", choices=ships, sift=True)
    yield Offer("ending", "Surrender", "battle surrender", {}, [fighting], opens_form=True)
    yield Offer("ending", "End the battle", "battle end", style="grave")
