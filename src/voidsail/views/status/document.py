"""The state of a campaign, for the game master."""

from voidsail.model.creature import Creature
from voidsail.model.ship import Ship
from voidsail.play.story import proposals, threads, tiers
from voidsail.views.status.card import SceneStatus
from voidsail.views.status.coming import coming, scheduled
from voidsail.views.status.creatures import creature_status
from voidsail.views.status.dates import local_time, today
from voidsail.views.status.notes import notes_about, notes_status
from voidsail.views.status.pending import waiting_rolls
from voidsail.views.status.shapes import Coming, Status
from voidsail.views.status.ships import ship_status
from voidsail.world.world import World


def status(world: World, revision: int, ships: list[Ship], crew: list[Creature]) -> Status:
    state, waiting = world.state, waiting_rolls(world.state)
    return Status(
        seconds=world.now,
        date=world.calendar.say(world.now),
        revision=revision,
        rules=state.rulebook.preset,
        variants=state.rulebook.variants,
        house_rules=len(state.rulebook.house),
        tier=tiers.tier(world),
        orders=state.orders,
        scene=open_scene(world),
        calendar=today(world),
        local=local_time(world),
        night=len(state.nights) or None,
        threads=notes_status(world, threads.open_threads(state)),
        notes=notes_about(world, (*(ship.id for ship in ships), *(creature.id for creature in crew))),
        proposals=len(proposals.still_open(state)),
        real_dice=state.real_dice,
        pending=waiting[0] if waiting else None,
        waiting=waiting,
        in_melee=world.state.melee is not None,
        in_battle=any(ship.fighting for ship in world.ships.values()),
        systems=[system.name for system in state.systems.values()],
        ships=[ship_status(world, ship) for ship in ships],
        creatures=[creature_status(world, creature) for creature in crew],
        coming=all_coming(world, ships),
    )


def all_coming(world: World, ships: list[Ship]) -> list[Coming]:
    ahead = [item for ship in ships if not ship.offstage for item in coming(world, ship)] + scheduled(world)
    return sorted(ahead, key=lambda item: item.seconds)


def open_scene(world: World) -> SceneStatus | None:
    if world.state.scene is None:
        return None
    from voidsail.views.status.scene import scene_status

    return scene_status(world, world.state.scene)
