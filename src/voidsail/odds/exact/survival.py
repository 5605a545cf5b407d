"""How long a creature lasts in open space, or aboard a ship whose helm has stopped."""

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.model.creature import Drift
from voidsail.model.ship import Air
from voidsail.odds.exact.curve import Curve
from voidsail.odds.exact.sandbox import Sandbox
from voidsail.odds.exact.stepping import advance, settle
from voidsail.play.overboard import drifters
from voidsail.play.ship import envelopes
from voidsail.text.message import message


def is_outside(sandbox: Sandbox) -> bool:
    """Whether the creature is off its ship already, or where there is no air."""
    return sandbox.creature.drift is not None or sandbox.around.air == "none"


def stalled_for(sandbox: Sandbox) -> int | None:
    """How long the helm of the creature's ship has been stopped, or None if it runs."""
    ship = sandbox.ship
    if ship is None or ship.air.stalled_at is None or not sandbox.creature.on_ship:
        return None
    return sandbox.start - ship.air.stalled_at


def exposure(sandbox: Sandbox, seconds: int) -> Curve:
    """A creature's chances adrift with no rescue, from now or from when it drifts out of the air."""
    creature, drift = sandbox.creature, sandbox.creature.drift
    if drift and (drift.leaves_at is not None or creature.where == "adrift"):
        sandbox.world.put(replace(creature, drift=replace(drift, enters_at=None, aboard_at=None, by=None)))
    elif drift or not is_outside(sandbox):
        drifters.cast_adrift(sandbox.world, replace(creature, gravity=None), Drift(sandbox.start))
    return _curve(sandbox, seconds)


def stalled(sandbox: Sandbox, seconds: int) -> Curve:
    """A creature's chances aboard a ship whose helm stops now, far from help, or has stopped already."""
    world = sandbox.world
    if not world.rules.air.bubble:
        raise Refusal(
            message(
                "under these rules the air does not depend on the helm; "
                "add --rules bubble or --use air=bubble"
            )
        )
    if stalled_for(sandbox) is None:
        ship = sandbox.put_aboard()
        envelopes.part(world, ship)
        world.put(replace(ship, helm=replace(ship.helm, running=False), air=Air()))
    return _curve(sandbox, seconds)


def _curve(sandbox: Sandbox, seconds: int) -> Curve:
    """Carry a creature's chances through each of the surroundings that it will be in, for so long."""
    creature, now, end = sandbox.creature, sandbox.start, sandbox.start + seconds
    spread = {creature.vitals: 1.0}
    # A curve starts from certainly conscious and alive, so the first change takes off what is not so.
    changes = [(now, creature.vitals.conscious - 1.0, -float(creature.vitals.dead))]
    chain = sandbox.chain(creature, now)
    while True:
        spread, change = settle(chain, spread, now)
        following = chain
        while following is chain and (due := sandbox.due(creature, now)) is not None and due <= end:
            creature, now = sandbox.moved(creature, due), due
            following = sandbox.chain(creature, now)
        last = following is chain
        spread, passed = advance(chain, spread, end if last else now, last=last)
        changes += [change, *passed]
        if last:
            return Curve(seconds, ((time - sandbox.start, woken, spared) for time, woken, spared in changes))
        chain = following
