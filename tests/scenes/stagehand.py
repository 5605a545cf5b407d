"""Playing every ending of every scene."""

from msgspec.structs import replace

from tests.helpers import chart, pair, state_of
from voidsail.commands.base import apply
from voidsail.commands.story.scene import Choose, Draw
from voidsail.dice.table import Question
from voidsail.rulesets.scenes import library


def stage(game, hull, purse=False):
    """The state of a ship under way, whose pilot is as frail as a 5th-level character comes."""
    game.rules.set("travel.encounter.percent=0")
    chart(game, pair())
    game.body.add("Lost", orbit="900M", hidden=True)
    game.ship.add("Monarch", hull=hull, at="Near", rations=60, min_crew=1, helm="minor")
    game.crew.add("Ada", classes="wizard 5", station="pilot", hp=22, pc=True)
    if hull != "flitter":
        game.crew.add("Hand", count=2)
        game.cargo.add("iron", tons=1)
    if purse:
        game.purse.open("200gp")
    game.sail(to="Far", set_course=True)
    game.advance("3h", through=True)
    return state_of(game)


def every_ending(state):
    for scene in library.every(state.rulebook).values():
        for number, choice in enumerate(scene.choices, 1):
            yield from ((scene, number, passed) for passed in ((True, False) if choice.check else (None,)))


def play_ending(state, scene, number, passed):
    """The pilot is the only player character, and so makes every check."""
    opened = apply(state, Draw(scene.id)).state
    if passed is None:
        return apply(opened, Choose(number))
    roll: Question = apply(opened, Choose(number), ask=True).state.pending.waiting[0]
    return apply(opened, Choose(number), answered=[replace(roll, answer="pass" if passed else "fail")])
