"""The open scene, for the game master."""

from voidsail import clock
from voidsail.model.creature import Creature
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import Choice, Outcome, Scene, decode_scene
from voidsail.play.story import checks
from voidsail.play.story.scenes import closed_choices, offered_abilities
from voidsail.scenes import playing
from voidsail.text.ids import Mention
from voidsail.text.message import message
from voidsail.text.numbers import percent
from voidsail.views.documents import only_fields_of
from voidsail.views.page import SECRET, Heading, Page, Span, Text, marked
from voidsail.views.status.card import ChoiceStatus, ClosedChoice, OutcomeStatus, SceneStatus
from voidsail.world.world import World


def _outcome(world: World, current: OpenScene, outcome: Outcome, roller: Creature | None) -> OutcomeStatus:
    return OutcomeStatus(say=outcome.say, stakes=playing.card(world, current, outcome, roller))


def backers(world: World, current: OpenScene, number: int) -> list[str]:
    """The characters whose players back the choice with this number."""
    keys = (key for key, backed in current.backers.items() if backed == number)
    return [world.creatures[key].name for key in keys if key in world.creatures]


def _choice(world: World, current: OpenScene, scene: Scene, number: int, choice: Choice) -> ChoiceStatus:
    roller, call = checks.check_of(world, world.ships[current.ship], scene, choice) or (None, None)
    return ChoiceStatus(
        label=choice.label,
        chance=round(checks.chance(world, roller, call), 6) if call else 1.0,
        check=checks.say_check(call) if call else None,
        by=roller.name if roller else None,
        success=_outcome(world, current, choice.success, roller),
        failure=_outcome(world, current, choice.failure, roller) if call else None,
        backers=backers(world, current, number),
        offered={creature.name: ability for creature, ability in offered_abilities(world, current, number)},
    )


def scene_status(world: World, current: OpenScene) -> SceneStatus:
    scene = decode_scene(current.text)
    # Each outcome is rehearsed on a copy, which would otherwise settle the whole crew for itself.
    clock.settle(world := world.copy())
    return only_fields_of(
        SceneStatus,
        scene,
        theme=current.theme,
        ship=Mention(world.ships[current.ship].name, current.ship),
        shown=current.shown,
        choices=[
            _choice(world, current, scene, number, choice) for number, choice in enumerate(scene.choices, 1)
        ],
        closed=[ClosedChoice(label=label, why=why) for label, why in closed_choices(world, current).values()],
    )


def scene_page(scene: SceneStatus, *, read: bool = True) -> Page:
    """The scene's card. `read` is off when an encounter's line has just given the words to read aloud."""
    page: Page = [Heading(marked(not scene.shown, scene.title or scene.id))]
    page += [Text(Span(scene.read, "accent"))] if read else []
    page += [Text([SECRET, scene.secret])] if scene.secret else []
    shared = scene.shared_stakes
    for number, choice in enumerate(scene.choices, 1):
        odds = (
            f": {percent(choice.chance)} ({choice.by or 'nobody is fit'}, {choice.check})"
            if choice.check
            else ""
        )
        backed = f"; backed by {', '.join(choice.backers)}" if choice.backers else ""
        backed += "".join(f"; {name} offers {ability}" for name, ability in choice.offered.items())
        page.append(Text([Span(f"  {number}. {choice.label}", "strong"), odds, backed]))
        for lead, end in (
            ("success" if choice.check else "then", choice.success),
            ("failure", choice.failure),
        ):
            if end:
                page.append(Text(Span(f"     {lead}: {end.apart_from(shared)}", "dim")))
    page += [Text(Span(f"Whatever they choose: {'; '.join(shared)}", "dim"))] if shared else []
    page += [Text([SECRET, Span(f"Closed: {choice.label}, {choice.why}", "dim")]) for choice in scene.closed]
    hint = (
        "`scene choose N` settles it."
        if scene.shown
        else "`scene reveal` shows the players, and `scene choose N` settles it."
    )
    return [*page, Text(Span(message(f"[[{hint}]]"), "dim"))]
