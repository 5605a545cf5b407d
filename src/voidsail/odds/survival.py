"""How long a creature lasts in open space, or aboard a ship whose helm has stopped."""

from msgspec.structs import replace

from voidsail.clock import drifters, envelopes
from voidsail.errors import Refusal
from voidsail.model.creature import Drift
from voidsail.model.ship import Air
from voidsail.odds.curve import Curve
from voidsail.odds.scene import Scene
from voidsail.odds.stepping import advance, settle


def outside(scene: Scene) -> bool:
    """Whether it is off its ship already, or where there is no air."""
    return scene.creature.drift is not None or scene.around.air == "none"


def stalled_for(scene: Scene) -> int | None:
    """How long the helm of the ship that it is aboard has been stopped."""
    ship = scene.ship
    if ship is None or ship.air.stalled_at is None or not scene.creature.on_ship:
        return None
    return scene.start - ship.air.stalled_at


def exposure(scene: Scene, seconds: int) -> Curve:
    """Adrift from now, or from when its drift takes it out of the air. Nobody comes for it."""
    creature, drift = scene.creature, scene.creature.drift
    if drift and (drift.leaves_at is not None or creature.where == "adrift"):
        scene.world.put(replace(creature, drift=replace(drift, enters_at=None, aboard_at=None, by=None)))
    elif drift or not outside(scene):
        drifters.cast_adrift(scene.world, replace(creature, gravity=None), Drift(scene.start))
    return _curve(scene, seconds)


def stalled(scene: Scene, seconds: int) -> Curve:
    """Aboard a ship whose helm stops now, far from any help, or has stopped already."""
    world = scene.world
    if not world.rules.air.bubble:
        raise Refusal(
            "under these rules the air does not depend on the helm; add --rules bubble or --use air=bubble"
        )
    if stalled_for(scene) is None:
        ship = scene.put_aboard()
        envelopes.part(world, ship)
        world.put(replace(ship, helm=replace(ship.helm, running=False), air=Air()))
    return _curve(scene, seconds)


def _curve(scene: Scene, seconds: int) -> Curve:
    creature, now, end = scene.creature, scene.start, scene.start + seconds
    spread = {creature.vitals: 1.0}
    changes = [(now, creature.vitals.conscious - 1.0, -float(creature.vitals.dead))]
    chain = scene.chain(creature, now)
    while True:
        spread, change = settle(chain, spread, now)
        following = chain
        while following is chain and (due := scene.due(creature, now)) is not None and due <= end:
            creature, now = scene.moved(creature, due), due
            following = scene.chain(creature, now)
        last = following is chain
        spread, passed = advance(chain, spread, end if last else now, last=last)
        changes += [change, *passed]
        if last:
            return Curve(seconds, ((time - scene.start, woken, spared) for time, woken, spared in changes))
        chain = following
