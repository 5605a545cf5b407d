"""Who may pilot, and what a helm takes."""

import pytest

from tests.helpers import DAY, HOUR, chart, crewed, pair, ship, times, who
from voidsail import Refusal


def under_way(game, pilots=2, **options):
    chart(game, pair())
    crewed(game, pilots, at="Near", **options).sail(to="Far", set_course=True)
    game.advance("1h")
    return game


@pytest.mark.parametrize("condition", ["incapacitated", "stunned", "paralyzed", "petrified"])
def test_a_helpless_pilot_is_relieved(new, condition):
    game = under_way(new())
    game.crew.effect("Ada", condition=condition, for_="1h")
    assert ship(game)["helm"]["pilot"] == "Bo"


@pytest.mark.parametrize("role", ["passenger", "prisoner"])
def test_only_crew_pilot_unless_named_on_the_bill(new, role):
    game = under_way(new(), 1)
    game.crew.set("Ada", role=role)
    assert ship(game)["helm"]["pilot"] is None
    game.helm.watch("Monarch", "Ada")
    assert ship(game)["helm"]["pilot"] == "Ada"


def test_a_station_stays_with_its_ship(new):
    game = under_way(new())
    game.ship.add("Shrike", hull="wasp")
    game.crew.move("Bo", to="Shrike")
    assert who(game, "Bo")["station"] is None
    game.crew.move("Bo", to="Monarch")
    assert who(game, "Bo")["station"] == "pilot"


def can_serve(game):
    return all(one["rule"] != "helm.attune" for one in who(game, "Bo")["condition_details"])


def test_attuning_takes_an_hour_once(new):
    game = crewed(new(), 2)
    game.ship.add("Shrike", hull="wasp")
    game.crew.move("Bo", to="Shrike")
    game.advance(HOUR - 1, through=True)
    assert not can_serve(game)
    game.advance(1, through=True)
    assert can_serve(game)
    game.crew.move("Bo", to="Monarch")
    game.crew.move("Bo", to="Shrike")
    assert can_serve(game)


@pytest.mark.parametrize(("damage", "face", "lost"), [(4, 10, 0), (4, 9, 6), (26, 12, 6), (26, 13, 0)])
def test_a_hurt_pilot_saves_for_concentration(new, damage, face, lost):
    game = under_way(new())
    due = HOUR + ship(game)["arrives_in"]
    game.crew.hurt("Ada", damage, dice=[face])
    assert game.sail(through=True)["seconds"] == due + lost


def test_a_legendary_helm_needs_no_concentration(new):
    game = under_way(new(), helm="legendary")
    with pytest.raises(Refusal, match="more faces"):
        game.crew.hurt("Ada", 4, dice=[1])


def test_a_lifejammer_drains_until_a_week_off(new):
    game = under_way(new(), 1, helm="lifejammer")
    assert len(times(game.sail(through=True, dice=[5]), "drained")) == 1
    assert who(game, "Ada")["max_hp"] == 25
    game.advance(7 * DAY, through=True)
    assert who(game, "Ada")["max_hp"] == 30


def test_an_artiforge_needs_its_forgemaster_and_burns_iron(new):
    game = new()
    chart(game, pair())
    crewed(game, 0, at="Near", helm="artiforge").crew.add("Smith")
    with pytest.raises(Refusal, match="forgemaster"):
        game.sail(to="Far")
    game.crew.set("Smith", station="forgemaster")
    game.purse.open("10gp")
    game.cargo.add("iron", tons=1)
    game.sail(to="Far", through=True)
    assert ship(game)["hold"]["used"] == 0.8


def test_a_route_counts_on_a_pilot_who_is_stunned_for_a_while(new):
    game = under_way(new(), 1)
    plain = ship(game)["arrives_in"]
    game.crew.effect("Ada", condition="stunned", for_="10m")
    assert ship(game)["helm"]["pilot"] is None
    assert ship(game)["arrives_in"] == plain + 600
    assert times(game.sail(through=True), "arrived") == [HOUR + plain + 600]
