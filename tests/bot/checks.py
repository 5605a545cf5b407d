"""What must hold after every step. Each check takes a `Change`, and asserts."""

from collections import Counter
from typing import NamedTuple

from voidsail.model.event import Event
from voidsail.model.state import State
from voidsail.play.ledger import hold
from voidsail.views.status.ships import ship_status
from voidsail.world.world import World

# The kinds of event that may bring a creature into the campaign, take one out, or move one between ships.
ARRIVALS = {
    "joined",
    "settled",
    "person-met",
    "resident-added",
    "faction-joined",
    "ship-hired",
    "ship-crewed",
    "ship-staged",
    "job-taken",
    "monster-added",
    "monster-revealed",
    "revealed",
}
DEPARTURES = {"removed", "deserted", "job-done", "job-dropped"}
TRANSFERS = {"fell", "moved", "passenger-left", "prize-taken", "salvaged"}
# A melee's events tell of whole sides, and not of each creature that it brings in or takes away.
MELEE_ARRIVALS = {"melee-started", "joins-melee"}
MELEE_DEPARTURES = {"leaves-melee", "prisoners-taken", "boarders-gone", "melee-over"}


class Change(NamedTuple):
    """One command's doing. Going back and forth in the history is checked apart."""

    before: State
    after: State
    events: list[Event]

    def facts(self, kind):
        return [event.facts for event in self.events if event.kind == kind]

    def any_of(self, kinds):
        return any(event.kind in kinds for event in self.events)

    def concerns(self, kinds, *ids):
        return any(event.kind in kinds and set(ids) & set(event.about) for event in self.events)


def _purses(state):
    return {ship.purse.id: ship.purse.balance for ship in state.ships.values() if ship.purse}


def coin_is_conserved(change):
    """Every coin that comes or goes is in the ledger, and what a prize loses, its captor gains."""
    expected = Counter(_purses(change.before))
    for event in change.events:
        if event.kind == "entry":
            expected[event.about[1]] += event.facts["amount"]
    found = _purses(change.after)
    for purse, balance in expected.items():
        closed = purse not in found and (balance <= 0 or change.facts("removed"))
        assert closed or found.get(purse) == balance, f"a purse holds {found.get(purse)}, not {balance}"
    assert found.keys() <= expected.keys() or not any(
        found[purse] for purse in found.keys() - expected.keys()
    )
    taken = sum(entry["amount"] for entry in change.facts("entry") if entry["category"] == "prize")
    assert taken + sum(coin["amount"] for coin in change.facts("coin-found")) == 0, "a prize's coin is lost"


def _cargo(ships):
    """Tenths of a ton by name, leaving out the freight of jobs."""
    found = Counter()
    for lot in (lot for ship in ships for lot in ship.hold if not lot.job):
        found[lot.name] += lot.tenths
    return found


def _traded(change):
    found = Counter()
    for market, done in change.after.dealings.items():
        found.update(done.bought)
        found.subtract(done.sold)
        if (earlier := change.before.dealings.get(market)) and earlier.month == done.month:
            found.subtract(earlier.bought)
            found.update(earlier.sold)
    return found


def cargo_is_conserved(change):
    """Goods come and go only by trade, a scene, the game master's word, or with their ship."""
    before, after = change.before.ships, change.after.ships
    expected = _cargo(before.values())
    expected.update(_traded(change))
    expected.update(_cargo(ship for key, ship in after.items() if key not in before))
    for event in change.events:
        if event.kind in ("cargo-added", "cargo-removed"):
            tenths = round(event.facts["tons"] * 10)
            expected[event.facts["lot"]] += tenths if event.kind == "cargo-added" else -tenths
        elif event.kind == "fortune" and event.facts["what"] in change.after.rulebook.rules.goods:
            expected[event.facts["what"]] += event.facts["amount"]
        elif event.kind == "removed" and event.about[0] in before:
            expected.subtract(_cargo([before[event.about[0]]]))
    found = _cargo(after.values())
    # Salvage saves only a part of a wreck's cargo, but that can include its freight.
    sifted = [before[event.about[1]] for event in change.events if event.kind == "salvaged"]
    for good in change.after.rulebook.rules.goods:
        lost = expected[good] - found[good]
        assert 0 <= lost <= _cargo(sifted)[good], f"{found[good]} tenths of {good}, not {expected[good]}"
    for ship in after.values():
        freight = {lot.job: lot.tenths for lot in ship.hold if lot.job and lot.tenths}
        assert freight == {job.id: job.tenths for job in ship.jobs if job.tenths}, f"{ship.name}'s freight"


def people_are_conserved(change):
    """Nobody comes, goes, changes ship or rises from the dead without an event that tells of it."""
    before, after = change.before.creatures, change.after.creatures
    assert not (missing := change.after.dangling_reference()), missing
    for key in after.keys() - before.keys():
        foe = change.any_of(MELEE_ARRIVALS)
        # A story makes its people and ships all at once, and leaves them out of play.
        waiting = change.facts("story-started") and not World(change.after).knows(key)
        met = after[key].name in (facts["person"] for facts in change.facts("person-met"))
        assert foe or waiting or met or change.concerns(ARRIVALS, key, after[key].ship), (
            f"{after[key].name} came from nowhere"
        )
    for key, was in before.items():
        if (now := after.get(key)) is None:
            foe = not was.pc and change.any_of(MELEE_DEPARTURES)
            # One event tells of a whole group of passengers.
            landed = was.role == "passenger" and change.facts("passenger-left")
            assert foe or landed or change.concerns(DEPARTURES, key, was.ship), f"{was.name} has vanished"
        elif now.ship != was.ship:
            sold = was.ship not in change.after.ships and change.concerns({"entry"}, now.ship)
            fought = change.any_of(MELEE_ARRIVALS | MELEE_DEPARTURES)
            assert sold or fought or change.concerns(TRANSFERS, key, was.ship, now.ship), (
                f"{was.name} has changed ship untold"
            )
        elif was.vitals.dead and not now.vitals.dead:
            assert change.concerns({"revived"}, key), f"{was.name} has risen untold"


def no_hold_is_silently_overfull(change):
    for ship in change.after.ships.values():
        if sum(lot.tenths for lot in ship.hold) > hold.capacity(World(change.after), ship):
            remarks = ship_status(World(change.after), ship).remarks
            assert any(remark.rule == "ledger.hold" for remark in remarks), (
                f"{ship.name} is overloaded untold"
            )


def a_melee_has_two_sides_standing(change):
    """Otherwise it should have ended. While a roll waits, the command that would end it is only half done."""
    if (melee := change.after.melee) and not change.after.pending:
        standing = {side for key, side in melee.sides.items() if change.after.creatures[key].vitals.conscious}
        assert len(standing) > 1, f"a melee goes on with only {standing} standing"


CHECKS = [
    a_melee_has_two_sides_standing,
    coin_is_conserved,
    cargo_is_conserved,
    people_are_conserved,
    no_hold_is_silently_overfull,
]
