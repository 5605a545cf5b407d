"""What the bridge offers: a ship's own orders, its duties and rations, and the open scene."""

from collections.abc import Iterator
from itertools import islice

from voidsail.model.ship import PORTIONS, Ship
from voidsail.model.story.scenes import DOWNTIME, PORT, SURFACE
from voidsail.play.crew import duties
from voidsail.play.ledger import hold
from voidsail.play.story import tiers
from voidsail.play.story.deck import ashore
from voidsail.text.ids import write_id
from voidsail.views.offers.battle import spoils, wreck
from voidsail.views.offers.port import stocking
from voidsail.views.offers.shapes import Blank, Offer
from voidsail.views.offers.voyage import sail_on, wait_for_yard
from voidsail.views.status.card import SceneStatus
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.ships import listed_ship
from voidsail.world import places
from voidsail.world.world import World

_OFFICERS = 20
_SHIPS_TRIED = 10

_ASHORE = {PORT: "A scene in port", SURFACE: "Explore ashore", DOWNTIME: "Play the downtime"}
_GRANTS = {"advantage": "With advantage", "success": "A sure success"}


def _draws(world: World, ship: Ship) -> Iterator[Offer]:
    """The scenes that wait ashore, or else a plain draw. A scene that has fallen due goes before them."""
    this_ship = {"ship": write_id(ship.id)}
    waiting = [] if world.state.waiting_scenes else ashore.on_offer(world, ship)
    for theme in waiting:
        given = this_ship | {"theme": theme}
        yield Offer("ashore", _ASHORE[theme], "scene draw", given, style="primary", quiet=True)
    if not waiting:
        yield Offer("ship", "Draw a scene", "scene draw", this_ship, quiet=True)


def upgrades(world: World, ship: Ship | None) -> Iterator[Offer]:
    """For a campaign of an earlier release: offers to add patrons, and to fit scenes to the party."""
    if tiers.awaits_switch(world):
        yield from stocking(world, ship.system if ship else None)
        follow, keep = ({"settings": [f"travel.scene.tier={tier}"]} for tier in ("auto", tiers.tier(world)))
        yield Offer("tier", "Follow the party's level", "rules set", follow, checked=True)
        yield Offer("tier", "Keep them as they are", "rules set", keep, checked=True)


def ship_orders(world: World, ship: Ship) -> Iterator[Offer]:
    this_ship = {"ship": write_id(ship.id)}
    if world.state.battle:
        yield Offer("decided", "End the battle", "battle end", style="primary")
    if ship.offstage:
        yield Offer("ship", "Reveal", "ship reveal", this_ship, style="primary")
    if not ship.fighting:
        yield from wreck("ship", world, ship)
        yield from spoils("ship", world)
    yield from wait_for_yard("works", world, ship)
    yield sail_on("ship", world, ship, quiet=True)
    yield Offer("ship", "Heave to", "ship hold", this_ship, quiet=True)
    if ship.hooked:
        sides = [this_ship["ship"], *(f"new:{kind}" for kind in ship.hooked)]
        yield Offer("ship", "Fight the catch", "battle start", {"ships": sides})
    if ship.catch is not None:
        yield Offer("ship", "The catch is beaten", "fish", {"beaten": True}, quiet=True)
    yield Offer("ship", "Start the helm", "helm start", this_ship)
    if (ship.hp < ship.hull.hp or ship.holes) and not (ship.wrecked or ship.fighting):
        yield Offer("ship", "Repair", "ship repair", this_ship, opens_form=True)
    yield Offer("ship", "Wait", "advance", {}, [Blank("duration", "How long", "1d")], opens_form=True)
    yield Offer("ship", "Part company", "ship part", this_ship)
    if not world.state.scene:
        yield from _draws(world, ship)
    yield Offer("ship", "Encounter", "encounter", this_ship, opens_form=True)
    by_nearness = sorted(world.onstage(), key=lambda other: not places.beside(world, ship, other))
    others = {write_id(other.id): other.name for other in by_nearness[:_SHIPS_TRIED] if other.id != ship.id}
    for text, words, this, that in (
        ("Follow", "ship follow", "leader", "ship"),
        ("Tow", "ship tow", "tug", "towed"),
        ("Come alongside", "ship join", "ship", "other"),
    ):
        which = Blank(that, "The other ship", choices=others, sift=True)
        yield Offer("fleet", text, words, {this: this_ship["ship"]}, [which], opens_form=True)


def ship_changes(ship: Ship) -> Iterator[Offer]:
    food = "" if ship.rations is None else str(ship.rations // PORTIONS)
    for blank in (
        Blank("name", "Name", value=ship.name),
        Blank("current_hp", "Hit points now", value=str(ship.hp)),
        Blank("hp", "Maximum hit points", value=str(ship.hull.hp)),
        Blank("rations", "Rations", "Not counted", least=0, value=food),
    ):
        given = {"ship": write_id(ship.id)}
        yield Offer("change", "Save", "ship set", given, [blank], quiet=True, checked=True)


def rations(world: World, ship: Ship) -> Iterator[Offer]:
    beside = (other for other in world.onstage() if other is not ship and hold.can_pass(world, ship, other))
    for other in (listed_ship(world, other) for other in beside):
        count = Blank("rations", f"Rations for {other.name}", least=1, most=(ship.rations or 0) // PORTIONS)
        ships = {"ship": write_id(ship.id), "to": write_id(other.id)}
        yield Offer("rations", "Give", "ship stores", ships, [count], f"to {other.name}", detail=other)


def duty_choices(world: World, ship: Ship) -> Iterator[Offer]:
    serving = (member for member in world.living(ship) if not member.hidden)
    for member in islice(filter(duties.is_officer, serving), _OFFICERS):
        officer = creature_status(world, member)
        names = (*duties.CHECKED, "project") if officer.project else duties.CHECKED
        choices = ({"none": "No duty"} if officer.duty else {}) | {name: name.capitalize() for name in names}
        duty = Blank("duty", f"Duty of {officer.name}", "No duty", choices, value=officer.duty or "")
        who = {"name": write_id(officer.id)}
        yield Offer("duties", "", "duty set", who, [duty], quiet=True, checked=True, detail=officer)


def scene_choices(scene: SceneStatus) -> Iterator[Offer]:
    for number, choice in enumerate(scene.choices, 1):
        yield Offer("ways", choice.label, "scene choose", {"choice": number}, stays=True, detail=choice)
        for grant, text in _GRANTS.items() if choice.offered and choice.check else ():
            granted = {"choice": number, "grant": grant}
            yield Offer(("grant", number), text, "scene choose", granted, about=choice.label)
    if not scene.shown:
        yield Offer("scene", "Show the players", "scene reveal", style="primary", quiet=True)
    yield Offer("scene", "Draw another", "scene draw", {"ship": scene.ship}, quiet=True)
    yield scene_ruling()
    yield Offer("scene", "Skip it", "scene skip", quiet=True)


def scene_ruling() -> Offer:
    deed = Blank("text", "What the party does", "They talk their way out")
    return Offer("ruling", "Something else", "scene rule", {}, [deed], opens_form=True)
