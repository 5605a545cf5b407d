"""Anyone, creature or ship, may leave the campaign or die in any step of a second."""

import pytest

from tests.helpers import DAY, HOUR, chart, crewed, pair, ship, state_of, times
from tests.ledger.port import in_port
from voidsail import clock
from voidsail.commands.base import apply
from voidsail.commands.voyage.advance import RunClock
from voidsail.errors import Refusal
from voidsail.play.crew import roster
from voidsail.play.ship import fleet
from voidsail.rules.ship import hull
from voidsail.views.players.document import shared_view
from voidsail.views.status.document import status
from voidsail.world.world import World


def test_a_helmsman_may_desert_in_the_second_that_he_lands_the_ship(new):
    game = in_port(new("spheres"), pilots=0, rations=0)
    game.rules.set("crew.morale.desert_on=20", "crew.morale.telling=1")
    game.crew.add("Helmsman", con=20)
    assert len(times(game.sail(to="Far", through=True), "deserted")) == 1
    assert (ship(game)["place"], ship(game)["crew"]) == ("Far", 0)
    game.advance("1d")


def test_a_hand_may_desert_while_fishing(new):
    game = in_port(new(), rations=0)
    game.rules.set("crew.morale.desert_on=20", "crew.morale.telling=1")
    game.crew.add("Angler", con=20, wis=1)
    game.sail(to="Far", set_course=True)
    game.advance(ship(game)["arrives_in"] - 1, through=True)
    assert times(game.fish("Angler"), "deserted")


def dismiss(world, key):
    if key in world.creatures:
        roster.dismiss(world, world.creatures[key])
    elif key in world.ships:
        for creature in world.crew(world.ships[key]):
            roster.dismiss(world, creature)
        fleet.remove_ship(world, world.ships[key])


def destroy(world, key):
    if key in world.creatures:
        roster.overrule(world, world.creatures[key], None, None, "dead")
    else:
        world.put(hull.wreck(world.ships[key], world.roller()))


@pytest.mark.parametrize("fate", [dismiss, destroy])
def test_anyone_may_go_in_any_step(new, monkeypatch, fate):
    """In the chosen second Ada saves for pushing on, Cy ends a watch, and Sam's effect ends."""
    game = new("spheres")
    chart(game, pair())
    crewed(game, at="Near", rations=50)
    game.purse.open("100gp")
    game.crew.add("Sam")
    game.ship.add("Heron", hull="wasp", at="Near", min_crew=1)
    game.crew.add("Cy", ship="Heron", station="pilot")
    game.crew.add("Di", ship="Heron", station="pilot")
    game.ship.follow("Heron", "Monarch")
    game.crew.effect("Sam", for_="16h", called="blessed", save_bonus=1)
    game.sail(to="Far", push=True, set_course=True)
    game.advance("15h", through=True)
    state, steps = state_of(game), clock.STEPS
    named = {thing.name: thing.id for thing in (*state.ships.values(), *state.creatures.values())}
    for position in range(len(steps) + 1):
        for name in ("Ada", "Cy", "Sam", "Monarch", "Heron"):
            gone = []

            def strike(world, _, key=named[name], gone=gone):
                if world.now == 16 * HOUR and not gone:
                    gone.append(fate(world, key))

            monkeypatch.setattr(
                clock, "STEPS", (*steps[:position], clock.ForShips(strike), *steps[position:])
            )
            after = apply(state, RunClock(DAY, through=True)).state
            assert gone and after.seconds == DAY and after.dangling_reference() is None, (position, name)
        world = World(after)
        assert status(world, 1, list(world.ships.values()), list(world.creatures.values())).ships
        assert shared_view(world, []).ships


def test_a_stranger_never_takes_the_place_of_the_partys_ship(new):
    game = new()
    for name in ("Lantern", "Pirate", "Heron"):
        game.ship.add(name, hull="wasp")
    game.ship.set("Heron", ours=True)

    def ours():
        world = World(state_of(game))
        return [own.name for own in world.ships.values() if world.of_party(own)]

    game.ship.remove("Lantern")
    assert ours() == ["Heron"]
    game.encounter.stage(theme="pirates", name="Shrike")
    game.ship.remove("Heron")
    game.ship.reveal("Shrike")
    assert ours() == []
    with pytest.raises(Refusal, match="the party has no ship"):
        game.purse.open("1gp")
    game.ship.set("Pirate", party=True)
    assert ours() == ["Pirate"]
