"""What belongs to a story, and when its scenes go before the others, so that it gets told."""

from collections.abc import Iterable

from voidsail.model.ship import Ship
from voidsail.model.story.memory import Story
from voidsail.model.story.scenes import ASHORE, DOWNTIME, Scene, decode_scene
from voidsail.play.story import facts, plans
from voidsail.play.story.deck import ashore
from voidsail.text.names import slug
from voidsail.world import places
from voidsail.world.world import World


def loose_parts(world: World, house_scenes: Iterable[str]) -> Story:
    """A nameless story, of the game master's scenes, plans and factions that belong to none."""
    state, stories = world.state, world.state.stories.values()
    scenes = {key for story in stories for key in story.scenes}
    taken = {key for story in stories for key in (*story.plans, *story.written)}
    return Story(
        0,
        "",
        scenes=tuple(key for key in house_scenes if key not in scenes),
        plans=tuple(key for key in state.plans if key not in taken),
        written={key: ("faction", {}) for key in state.factions if key not in taken},
    )


def _follows_a_fact(world: World, scene: Scene) -> bool:
    """Whether the scene happens once, and depends on a fact that has been set."""
    tested = (str(table["fact"]) for table in scene.when if "fact" in table)
    return scene.once and any(facts.spelling(world, name) in world.state.facts for name in tested)


def _scenes_to_tell(world: World) -> list[str]:
    """The ids of the stories' scenes, and of the game master's own that follow a fact."""
    state = world.state
    names = [name for story in state.stories.values() for name in story.scenes]
    if state.facts and state.rulebook.scenes:
        from voidsail.rulesets.scenes import library

        known, own = set(names), library.house_scenes(state.rulebook)
        names += [name for name, scene in own.items() if name not in known and _follows_a_fact(world, scene)]
    return names


def is_telling(world: World) -> bool:
    """Whether the campaign could have a scene to tell. No scene is read, since the clock asks often."""
    state = world.state
    return bool(state.stories or (state.facts and state.rulebook.scenes))


def is_overdue(world: World) -> bool:
    """Whether a story's scene is to open by itself, if one fits."""
    state = world.state
    is_late = world.now - state.story_told_at >= world.rules.travel.story.within
    return is_telling(world) and is_late and not (state.scene or state.melee)


def fitting(world: World, ship: Ship) -> list[Scene]:
    """The stories' unsettled scenes that can be drawn here, with the longest unseen first."""
    state, realm = world.state, places.realm(world, ship.beyond)
    names = [name for name in _scenes_to_tell(world) if name not in state.settled]
    if not (names and world.of_party(ship)):
        return []
    # Most runs of the clock open no scene, so the code for scenes is loaded only here.
    from voidsail.play.effects import conditions
    from voidsail.play.story import casting
    from voidsail.rulesets.scenes import library

    own = library.house_scenes(state.rulebook)
    local = ashore.local_theme(world, ship), DOWNTIME if ashore.downtime_is_due(world, ship) else None
    found = [
        scene
        for name in dict.fromkeys(names)
        if (scene := own.get(name))
        and scene.theme
        and (scene.theme in local or scene.theme not in ASHORE)
        and realm in (scene.where or (realm,))
        # `why_not` tests these too, but is slower, since it words the reason.
        and not conditions.first_failing(world, ship, scene.when, scene)
        and not casting.why_not(world, ship, scene)
    ]
    seen = {name: number for number, name in enumerate(state.drawn)}
    return sorted(found, key=lambda scene: seen.get(scene.id, -1))


def has_ended(world: World, story: Story) -> bool:
    """Whether a story has been played, none of its plans goes on, and the facts rule out all that is left."""
    state, ship = world.state, world.party_ship
    left = [name for name in story.scenes if name not in state.settled]
    going = (plans.is_under_way(state.plans[key]) for key in story.plans if key in state.plans)
    if ship is None or len(left) == len(story.scenes) or any(going):
        return False
    at_hand = {*state.waiting_scenes, state.scene and decode_scene(state.scene.text).id}
    from voidsail.play.effects import conditions
    from voidsail.rulesets.scenes import library

    own = library.house_scenes(state.rulebook)
    return at_hand.isdisjoint(left) and all(
        conditions.first_failing(world, ship, (table for table in scene.when if "fact" in table), scene)
        for name in left
        if (scene := own.get(name)) and scene.theme
    )


def takes_the_turn(world: World, ship: Ship, theme: str, *, stated: bool, but: str = "") -> Scene | None:
    """The story's scene that this encounter or draw is, if any. The scene `but` is passed over.

    One of this theme goes first. Any other waits one draw, and longer if the game master `stated` the theme.
    """
    scenes = [scene for scene in fitting(world, ship) if scene.id != but]
    if same := [scene for scene in scenes if slug(scene.theme or "") == slug(theme)]:
        return same[0]
    if scenes and world.state.story_owed and not stated:  # the last draw passed over a story's scene
        return scenes[0]
    if scenes:
        world.update(story_owed=True)
    return None


def note_opened(world: World, scene: Scene) -> None:
    if scene.id in _scenes_to_tell(world):
        world.update(story_told_at=world.now, story_owed=False)


def overdue_scene(world: World, ship: Ship, *, arriving: bool) -> Scene | None:
    """The scene that opens by itself: a scene ashore on an arrival, and any other on a day under way."""
    # With a thousand scenes a search is slow, and a day on which nothing happened has changed no condition.
    if world.story_sought or ship.fighting or not is_overdue(world):
        return None
    world.story_sought = True
    return next((scene for scene in fitting(world, ship) if (scene.theme in ASHORE) == arriving), None)
