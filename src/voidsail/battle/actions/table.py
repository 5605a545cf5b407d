"""Every action, by its name: whether it is allowed, and doing it."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from voidsail.battle import moving as pilot
from voidsail.battle.actions import gunner, officers
from voidsail.battle.fight import ActionCall, Deed, Fight
from voidsail.errors import Refusal
from voidsail.model.battle import Post
from voidsail.rules.combat import guns
from voidsail.rules.combat.hexes import ahead


class Action(Struct, frozen=True):
    """`takes` lists the fields of an order that it reads."""

    station: Post
    check: Callable[[Fight, ActionCall], Deed]
    takes: tuple[str, ...] = ()


ACTIONS = {
    "fire": Action("gunner", gunner.fire, ("targets", "weapon", "split")),
    "fire-at-will": Action("gunner", gunner.fire_at_will, ("targets", "split")),
    "grapple": Action("gunner", gunner.grapple, ("targets", "agreed")),
    "break-free": Action("gunner", gunner.break_free, ("targets", "agreed")),
    "patch": Action("engineer", officers.patch),
    "batten-down": Action("engineer", officers.batten_down),
    "douse": Action("engineer", officers.douse),
    "rally": Action("first-mate", officers.rally),
    "lend-a-hand": Action("first-mate", officers.lend_a_hand, ("stations",)),
    "spyglass": Action("magic-officer", officers.spyglass, ("targets", "facts")),
    "train-aim": Action("magic-officer", officers.train_aim),
    "hail": Action("magic-officer", officers.hail, ("targets", "message", "check", "bonus", "dc")),
    "cook": Action("cook", officers.cook),
    "serve": Action("cook", officers.serve, ("stations", "temp_hp")),
    "ram": Action("pilot", pilot.charge, ("targets", "weapon")),
    "shear": Action("pilot", pilot.charge, ("targets",)),
    "crash": Action("pilot", pilot.charge, ("targets",)),
    "back-off": Action("pilot", pilot.stunt, ("hexes",)),
    "barrel-roll": Action("pilot", pilot.stunt, ("hexes",)),
    "pivot": Action("pilot", pilot.stunt, ("facing",)),
    "hard-turn": Action("pilot", pilot.stunt, ("hexes",)),
    "sprint": Action("pilot", pilot.stunt, ("hexes",)),
    "flyby": Action("pilot", pilot.stunt),
}


def _checked(fight: Fight, order: ActionCall) -> Deed:
    action, turn = ACTIONS[order.action], fight.acting
    post = action.station
    if post in turn.acted:
        done = "made a stunt" if post == "pilot" else "acted"
        raise Refusal(
            f"the {post.replace('-', ' ')} of {fight.name(turn.ship)} has {done} in this turn; "
            "use another station, or `battle next`"
        )
    if post != "pilot" and post not in fight.company(turn.ship).holders:
        raise Refusal(
            f"{fight.name(turn.ship)} has no {post.replace('-', ' ')} and no spare hand; "
            f"give someone the station with `crew set NAME --station {post}`"
        )
    return action.check(fight, order)


def act(fight: Fight, order: ActionCall) -> None:
    """Carry out an order for the ship whose turn it is, or refuse it."""
    deed, turn = _checked(fight, order), fight.acting
    fight.turn = replace(turn, acted=(*turn.acted, ACTIONS[order.action].station))
    deed()


def _conceivable(fight: Fight) -> Iterator[ActionCall]:
    own = fight.fighters[fight.acting.ship]
    company = fight.company(own.ship)
    enemies = [(one.ship,) for one in fight.enemies(own.ship)]
    kinds = guns.kinds(fight.ready(own.ship))
    for target in enemies:
        for gun in kinds:
            yield ActionCall("fire", target, gun.index, gun.split)
    yield ActionCall("fire-at-will")
    if any(gun.split for gun in kinds):
        yield ActionCall("fire-at-will", split=True)
    for action in ("grapple", "break-free"):
        yield from (ActionCall(action, (one.ship,)) for one in fight.others(own.ship))
    yield from map(ActionCall, ("patch", "douse", "batten-down", "rally"))
    yield from (ActionCall("lend-a-hand", stations=(post,)) for post in company.holders)
    for target in enemies:
        yield from (ActionCall("spyglass", target, facts=(fact,)) for fact in officers.SIGHTINGS)
    yield ActionCall("train-aim")
    yield from (ActionCall("hail", target) for target in enemies)
    yield ActionCall("cook")
    for temp_hp in (False, True):
        yield from (ActionCall("serve", stations=(post,), temp_hp=temp_hp) for post in company.holders)
    rams = {fight.world.ships[own.ship].weapons[index].name: index for index in company.rams}
    front = next((one.ship for one in fight.others(own.ship) if one.hex == ahead(own.hex, own.facing)), None)
    # A ram or a shear that would be a crash is offered only under that name.
    if front and not pilot.must_crash(fight, own.ship, front):
        yield from (ActionCall("ram", weapon=index) for index in (rams.values() if len(rams) > 1 else [None]))
        yield ActionCall("shear")
    yield from map(ActionCall, ("crash", "back-off", "barrel-roll", "hard-turn", "sprint", "flyby"))
    yield from (ActionCall("pivot", facing=facing) for facing in range(6))


def options(fight: Fight) -> list[ActionCall]:
    """The orders that are allowed now."""
    found = []
    for order in _conceivable(fight):
        try:
            _checked(fight, order)
        except Refusal:
            continue
        found.append(order)
    return found
