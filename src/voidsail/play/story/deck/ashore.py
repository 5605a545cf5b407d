"""The scenes that are offered where the party lies: in port, on a surface, and in downtime."""

from msgspec.structs import replace

from voidsail.model.chart.system import NESTED, PORTAL, SUN, VOID
from voidsail.model.ship import Ship
from voidsail.model.story.scenes import DOWNTIME, PORT, SURFACE
from voidsail.play.ledger import markets
from voidsail.world.world import World

_NO_GROUND = SUN, PORTAL, NESTED, VOID


def local_theme(world: World, ship: Ship) -> str | None:
    """The theme of the place where the ship lies: port, surface, or none in open space."""
    if markets.market_of(world, ship):
        return PORT
    has_ground = ship.place is not None and world.atlas.bodies[ship.place].kind not in _NO_GROUND
    return SURFACE if has_ground else None


def downtime_is_due(world: World, ship: Ship) -> bool:
    since = world.state.stay.idle_since
    is_ours = ship.id == world.state.party
    return is_ours and since is not None and world.now - since >= world.rules.travel.scene.downtime


def _is_worth_a_walk(world: World, place: int) -> bool:
    """Whether a surface scene is still to come. A built place, such as a hulk, has one only in a story."""
    # Most commands find the party at a market or under way, so the tables are loaded only here.
    from voidsail.play.places.settings import setting_of

    if place in world.state.stay.explored:
        return False
    roles = (role for story in world.state.stories.values() for role in story.places.values())
    in_a_story = any(role.id == place for role in roles)
    return in_a_story or setting_of(world, world.atlas.bodies[place]).ground != "built"


def on_offer(world: World, ship: Ship) -> list[str]:
    """The themes of the scenes that the party has yet to have here."""
    stay, here = world.state.stay, local_theme(world, ship)
    if ship.id != world.state.party or ship.course:
        return []
    waiting = {
        PORT: here == PORT and not stay.had_port_scene,
        SURFACE: here == SURFACE and _is_worth_a_walk(world, ship.place or 0),
        DOWNTIME: downtime_is_due(world, ship),
    }
    return [theme for theme, is_waiting in waiting.items() if is_waiting]


def note_opened(world: World, ship: Ship, theme: str | None) -> None:
    """A scene of this theme has opened, and so is on offer no longer."""
    stay = world.state.stay
    if theme not in on_offer(world, ship):
        return
    if theme == PORT:
        world.update(stay=replace(stay, had_port_scene=True))
    elif theme == SURFACE and ship.place:
        world.update(stay=replace(stay, explored=(*stay.explored, ship.place)))
    elif stay.idle_since is not None:
        world.update(stay=replace(stay, idle_since=stay.idle_since + world.rules.travel.scene.downtime))


def settle(world: World, ship: Ship) -> None:
    """Note which market the party's ship lies at, and since when, for its port and downtime scenes."""
    if ship.id != world.state.party:
        return
    stay, market = world.state.stay, markets.market_of(world, ship)
    if market and market.id != stay.market:
        world.update(stay=replace(stay, market=market.id, had_port_scene=False, idle_since=world.now))
    elif (market is None) != (stay.idle_since is None):
        world.update(stay=replace(stay, idle_since=world.now if market else None))
