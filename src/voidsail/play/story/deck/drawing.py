"""Drawing from the deck, so that no scene comes again while an unseen one fits."""

from itertools import islice

from voidsail.model.ship import Ship
from voidsail.model.story.scenes import ASHORE, Scene
from voidsail.play.story import casting
from voidsail.play.story.secret_dice import pick_secretly
from voidsail.rulesets.scenes import library
from voidsail.world import places
from voidsail.world.world import World


def draw(world: World, ship: Ship, theme: str, *, stated: bool) -> Scene | None:
    """An unseen scene that can happen here, or else the longest unseen.

    It is of this theme if that has one. Otherwise it is of any encounter's, unless the theme was `stated`.
    """
    realm, seen = places.realm(world, ship.beyond), {name: nth for nth, name in enumerate(world.state.drawn)}
    themes = () if stated or theme in ASHORE else world.rules.travel.encounter.themes
    other_themes, seen_before = [other.name for other in themes if other.name != theme], list[Scene]()
    while True:
        themed = library.of_theme(world.state.rulebook, theme, realm)
        fitting = (
            scene for scene in themed if scene.id not in seen and not casting.why_not(world, ship, scene)
        )
        # A trial asks only whether any scene can open.
        if fresh := list(islice(fitting, 1 if world.on_trial else None)):
            return pick_secretly(world, fresh)
        seen_before += [scene for scene in themed if scene.id in seen]
        if not other_themes:
            break
        other_themes.remove(theme := pick_secretly(world, other_themes))
    seen_before.sort(key=lambda scene: seen[scene.id])
    return next((scene for scene in seen_before if not casting.why_not(world, ship, scene)), None)
