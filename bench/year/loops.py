"""Ways of trying to earn money without sailing. Each is given a party that lies at its first city."""

from itertools import pairwise

from bench.year.checks import worth
from bench.year.party import Party
from bench.year.table import YEAR, Table
from voidsail.events.ledger import Entered
from voidsail.play.ledger import markets, wonders
from voidsail.text.ids import write_id


def _market(table):
    return markets.market_of(table.world, table.ours)


def _buy_exports(party):
    party.table.attempt("market haggle", name="Dov")
    for good in _market(party.table).exports:
        party.table.attempt("market buy", good=good, amount=1)


def _take_every_job(party):
    for job in party.work_on_offer():
        party.table.attempt("job take", id=job.id)


def lie_in_port(party):
    while party.table.state.seconds < YEAR and not party.lost:
        party.refit()
        _take_every_job(party)
        party.wait(14)
        yield


def buy_and_sell(party):
    """With the best standing, and across the turn of the month, when prices drift."""
    table = party.table
    table.do("faction set", faction=write_id(table.state.members[_market(table).seat]), standing=3)
    for days in (0, 28, 0, 28, 0, 28):
        _buy_exports(party)
        party.wait(days)
        party.sell()
        yield


def _hop(party, places):
    for place in places * 10:
        if market := _market(party.table):
            _buy_exports(party)
            _take_every_job(party)
        party.sail(to=place)
        while party.settle() and party.table.ours.course:
            party.sail()
        if market:
            party.sell()
        yield


def hop_to_a_town(party):
    home = write_id(party.table.ours.place)
    party.table.do("port add", name="Nextdoor", on=home)
    yield from _hop(party, ["Nextdoor", home])


def hop_to_a_moon(party):
    """Each of the two has a surface scene, so the first two hops are not part of the loop."""
    table = party.table
    table.do("body add", name="Waste", orbit="150M", market="none")
    table.do("body add", name="Pebble", moon_of="Waste", market="none")
    table.do("ship set", at="Waste")
    for hop, _ in enumerate(_hop(party, ["Pebble", "Waste"])):
        if hop >= 2:
            yield


def sell_wonders_back(party):
    """By cancelling the work, by having it taken out, as cargo, and with the ship."""
    table = party.table
    yield
    for number, name in enumerate(wonders.for_sale(table.world, _market(table), table.ours)):
        table.do("yard fit", what=name)
        table.do("yard cancel")
        yield
        table.do("yard buy", name=(spare := f"Spare {number}"), hull="flitter")
        table.do("yard fit", what=name, ship=spare)
        party.wait(1)
        table.attempt("yard remove", weapon=name, ship=spare)
        table.attempt("market sell", good=name, ship=spare)
        table.do("yard sell", sold=spare)
        yield


def take_and_drop(party):
    table = party.table
    for _ in range(8):
        _take_every_job(party)
        for job in table.ours.jobs:
            for lot in table.ours.hold:
                table.attempt("market sell", good=lot.name)
            table.do("job drop", id=job.id)
        party.wait(7)
        yield


LOOPS = lie_in_port, buy_and_sell, hop_to_a_town, hop_to_a_moon, sell_wonders_back, take_and_drop


def best_gain(loop, level, seed):
    """The most copper that any one round of the loop gains, from the end of its first.

    Wages and stores are left out, or they would hide a small gain.
    """
    party = Party(table := Table(level, seed))
    table.do("purse add", amount="100000gp")
    party.settle()

    def standing():
        entries = (entry for _, entry in table.happenings(Entered))
        return worth(table) - sum(entry.amount for entry in entries if entry.category in ("wages", "stores"))

    marks = [standing() for _ in loop(party)]
    assert len(marks) > 2, f"{loop.__name__} did not go round"
    return max(after - before for before, after in pairwise(marks))
