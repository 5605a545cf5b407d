"""Writing a scene to play, and playing every ending of every scene."""

import msgspec
from msgspec.structs import replace

from tests.helpers import chart, pair, state_of
from voidsail.commands.base import apply
from voidsail.commands.story.scene import Choose
from voidsail.dice.requests import D20Test
from voidsail.dice.table import Question
from voidsail.model.state import OpenScene
from voidsail.model.story.scenes import encode_scenes
from voidsail.play.story import casting
from voidsail.play.story.scenes import RULE
from voidsail.rulesets.scenes import library
from voidsail.store import delta
from voidsail.world.world import World

# The hit points of a wizard with Constitution 10, at the lowest level of each tier.
FRAIL = {1: 6, 5: 22, 11: 46, 17: 70}


def stage(game, hull, purse=False, level=5):
    """The state of a ship under way, whose pilot is as frail as a character of that level comes."""
    game.rules.set("travel.encounter.percent=0")
    chart(game, pair())
    game.body.add("Lost", orbit="900M", hidden=True)
    game.ship.add("Monarch", hull=hull, at="Near", rations=60, min_crew=1, helm="minor")
    game.crew.add("Ada", classes=f"wizard {level}", station="pilot", hp=FRAIL[level], pc=True)
    if hull != "flitter":
        game.crew.add("Hand", count=2)
        game.cargo.add("iron", tons=1)
    if purse:
        game.purse.open("200gp")
    game.sail(to="Far", set_course=True)
    game.advance("3h", through=True)
    return state_of(game)


def every_ending(state, names=None):
    """Each way that the scenes with these `names` can end, or else all scenes."""
    scenes = library.all_scenes(state.rulebook)
    for scene in (casting.with_names(World(state), scenes[name]) for name in names or scenes):
        for number, choice in enumerate(scene.choices, 1):
            yield from ((scene, number, passed) for passed in ((True, False) if choice.check else (None,)))


def play_ending(state, scene, number, passed):
    """The pilot is the only player character, and so makes every check."""
    check = scene.choices[number - 1].check
    pilot = next(c.id for c in state.creatures.values() if c.pc)
    test = check and D20Test(RULE, check.label, 0, check.dc)
    answered = [Question(pilot, test, answer="pass" if passed else "fail")] if check else []
    return apply(
        replace(state, scene=OpenScene(state.party, encode_scenes(scene), scene.theme)),
        Choose(number),
        answered=answered,
    )


def stored(state):
    """Less the rules, which are most of it, and which no scene changes."""
    return msgspec.json.decode(msgspec.json.encode(replace(state, rulebook=None)))


def undoes(before, end):
    """Whether the history's delta leads from the state `end` back to the one that is stored as `before`."""
    after = stored(end)
    delta.patch(after, delta.diff(before, after), "was")
    return after == before


def is_ruin(state):
    return state.ships[state.party].wrecked or any(c.pc and c.vitals.dead for c in state.creatures.values())


def load(game, text):
    path = game.path.with_suffix(".toml")
    path.write_text(text, encoding="utf-8")
    return game.rules.set(house=path)


def scene(effects, name="own", head='theme = "storm"', check=""):
    return f"""[scenes.{name}]
{head}
read = "Words to read."
secret = "xyzzy secret"
[[scenes.{name}.choice]]
label = "First"
{check}
success = {{ say = "It is said.", effects = [{effects}] }}
[[scenes.{name}.choice]]
label = "Second"
success = {{ say = "xyzzy unsaid", effects = [{{ hull = "77%" }}] }}
"""


def play(game, effects, more="", **options):
    load(game, scene(effects) + more)
    game.scene.draw("own")
    return game.scene.choose(1, **options)
