"""What is made in the browser's forms goes out as TOML, and comes back the same in another campaign."""

import pytest

from tests.helpers import state_of, who
from voidsail import Refusal

MONTHS = "Thaw 30; Seed 28/29; Yule 1 festival"


def body_of(game, name):
    return next(b for system in state_of(game).systems.values() for b, _ in system.places() if b.name == name)


def test_a_system_takes_its_goods_calendar_residents_and_portals(new, folder):
    game = new()
    game.good.add("Star silk", gp=750)
    for system, world in (("Ember", "Slate"), ("Frost", "Rime")):
        game.system.add(empty=True, name=system)
        game.body.add(world, system=system, orbit="90M", export="star silk")
    game.port.add("Quay", on="Slate")
    game.body.set("Slate", leads_to="Rime", both_ways=True)
    game.calendar.make("Tides", months=MONTHS, leap="4", today="3 Seed 412", system="Ember")
    game.faction.add("Salters")
    game.crew.add("Orrel", at="Quay", faction="Salters", notes="A spy.", hp=22, wis=16)
    for name in ("Ember", "Frost"):
        game.export(folder / f"{name}.toml", system=name)
    game.export(folder / "told.toml", system="Ember", players=True)
    assert not any(word in (folder / "told.toml").read_text() for word in ("Orrel", "Rime", "Tides"))

    other = new()
    other.system.add(folder / "Ember.toml")
    assert body_of(other, "Slate").leads_to is None
    other.system.add(folder / "Frost.toml")
    slate, rime, state = body_of(other, "Slate"), body_of(other, "Rime"), state_of(other)
    assert (slate.leads_to, rime.leads_to, slate.exports) == (rime.id, slate.id, ("star-silk",))
    assert state.rulebook.rules.goods["star-silk"].gp == 750
    assert [calendar.say_day(state.seconds) for calendar in state.calendars.values()] == ["3 Seed 412"]
    assert [who(other, "Orrel")[key] for key in ("place", "max_hp", "notes")] == ["Quay", 22, "A spy."]
    assert other.faction.list()["factions"][0]["members"] == ["Orrel"]
    other.export(folder / "again.toml", system="Ember")
    assert (folder / "again.toml").read_text() == (folder / "Ember.toml").read_text()


def test_a_calendar_and_house_rules_come_back(new, folder):
    game, other = new(), new()
    week = {"weekdays": "Sailday, Netday, Restday", "holidays": "Lamp Night: 12 Thaw", "era": "HR"}
    game.calendar.make("Tides", months=MONTHS, leap="4", today="Restday, 29 Seed 412", **week)
    game.good.add("Amber", gp=90)
    game.rules.set("air.cold.dc=12", "air.cold.after=9h")
    game.export(folder / "tides.toml", calendar=True)
    game.export(folder / "house.toml", house_rules=True)
    other.calendar.set(folder / "tides.toml")
    other.rules.set(house=folder / "house.toml")
    made, read = state_of(game), state_of(other)
    assert (read.calendar, read.rulebook.rules) == (made.calendar, made.rulebook.rules)
    assert [read.calendar.say_day(day * 86_400) for day in range(3)] == [
        "29 Seed 412 HR",
        "Yule 412 HR",
        "1 Thaw 413 HR",
    ]


def test_slips_are_refused_by_their_cause(new):
    game = new()
    for given, cause in (
        ({"months": "Thaw"}, "a month's name and then its days"),
        ({"months": "Thaw 28/29"}, "Thaw changes in a leap year"),
        ({"months": "Thaw 30", "holidays": "Lamp Night"}, "write a holiday as in"),
        ({"months": "Thaw 30", "today": "31 Thaw 4"}, "has 30 days"),
    ):
        with pytest.raises(Refusal, match=cause):
            game.calendar.make("Tides", **given)
    for name, cause in (("Salt Fish", "salt fish is a good already"), ("?!", "a letter")):
        with pytest.raises(Refusal, match=cause):
            game.good.add(name, gp=5)
