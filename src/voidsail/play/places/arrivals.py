"""Opening the arrival card when the party first reaches a place."""

from msgspec.structs import replace

from voidsail.events.story.local import CardOpened
from voidsail.model.chart.atlas import Atlas
from voidsail.model.chart.system import Body
from voidsail.model.state import State
from voidsail.model.story.local import LocalLife
from voidsail.world.world import World

RULE = "system.arrival"


def open_card(world: World, body: Body) -> None:
    # Most runs of the clock reach nowhere new, so the tables are loaded only here.
    from voidsail.play.places import cards

    card = cards.stored(world, body)
    local = world.state.local
    world.update(local=replace(local, reached=tuple(sorted({*local.reached, body.id})), open=body.id))
    world.note(body, CardOpened(card.sight), RULE)


def close_card(world: World) -> None:
    world.update(local=replace(world.state.local, open=None))


def arrive(world: World, body: Body) -> None:
    if body.id not in world.state.local.reached:
        open_card(world, body)
    elif world.state.local.open:
        close_card(world)


def with_nothing_to_deal(state: State) -> State:
    """The state with no card to open, no patron and no errand's scene, for rehearsals, which read none."""
    places = Atlas(state.systems, state.ports, state.towns).bodies
    scheduled = {key: event for key, event in state.scheduled.items() if not event.job}
    return replace(state, local=LocalLife(reached=tuple(places)), scheduled=scheduled)
