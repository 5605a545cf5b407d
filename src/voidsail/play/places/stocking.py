"""Stocking a system with what it lacks: a city, a hidden place, factions, and people who give jobs."""

from collections.abc import Iterator

from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.events.story.local import PlaceStocked, SystemStocked
from voidsail.model.chart.system import Body, System
from voidsail.model.ledger import Market, MarketSize
from voidsail.model.story.memory import Faction
from voidsail.model.values.system import SmallPlace
from voidsail.play import charts
from voidsail.play.ledger import markets
from voidsail.play.places import patrons, residents
from voidsail.play.places.dealing import Dealer
from voidsail.play.places.settings import setting_of
from voidsail.play.story import cast, factions, stock
from voidsail.rules.generator import uncharted
from voidsail.rulesets.places import table
from voidsail.text.message import message
from voidsail.text.names import fold
from voidsail.world.world import World

RULE = "system.stock"


class _Stocker:
    def __init__(self, world: World, system: System) -> None:
        self.world, self.key, self.dealer = world, system.id, Dealer(world)

    @property
    def system(self) -> System:
        return self.world.state.systems[self.key]

    def markets(self, *, known: bool = True) -> list[Market]:
        """The system's markets that players know of, or the others, with the cities first."""
        found = markets.in_system(self.world, self.system)
        wanted = (market for market in found if self.world.knows(market.seat) == known)
        return sorted(wanted, key=lambda market: market.size != "city")

    def _add_place(self, why: str, market: MarketSize) -> None:
        """Add a port with this market; or, with no market, a hidden place."""
        world, system, key = self.world, self.system, f"stock:{self.key}:{len(self.system.bodies)}"
        taken = [thing.name for things in (world.atlas.bodies, world.ships) for thing in things.values()]
        seed = self.dealer.number(key)
        if market == "none":
            body = replace(uncharted.small_place(system, world.rules, seed, taken), hidden=True)
        else:
            ports = table("ports")[market]
            name = self.dealer.deal(key, list(ports))
            port = SmallPlace(name=name, kind="port", description=ports[name], secret="", breathable=True)
            body = uncharted.small_place(system, world.rules, seed, taken, port)
        bodies = (*system.bodies, replace(body, market=market))
        saved = charts.save_system(world, replace(system, bodies=bodies))
        world.note(saved.bodies[-1], PlaceStocked(why), RULE)

    def _could_grow(self) -> Iterator[Body]:
        """The planets and moons that could be a city, and whose market nobody has stated."""
        for market in self.markets():
            planet, seat = (self.world.atlas.bodies[key] for key in (market.id, market.seat))
            is_stated = any(body.market for body in (planet, *planet.moons))
            is_urban = setting_of(self.world, seat).life in table("settings")["builds_cities"]
            if is_urban and not (is_stated or seat.hidden_facts) and seat != self.system.primary:
                yield seat

    def city(self) -> None:
        """If no known market is a city, grow one (normal gravity first, then the innermost) or chart one."""
        if any(market.size == "city" for market in self.markets()):
            return
        if candidates := list(self._could_grow()):
            body = min(candidates, key=lambda body: (body.gravity != "normal", body.orbit))
            charts.save_body(self.world, replace(body, market="city"))
            self.world.note(body, PlaceStocked("grows into a city"), RULE)
        else:
            self._add_place("is put on the chart, as a city", "city")

    def hidden_place(self) -> None:
        if not any(place.hidden for place in self.world.atlas.places_in(self.key)):
            self._add_place("is a new hidden place", "none")

    def _is_free(self, market: Market) -> bool:
        """Whether no faction, open or secret, has any of the places that share a market."""
        sharing = (key for key, orbiter in self.world.atlas.orbiter.items() if orbiter.id == market.id)
        has_member = any(key in self.world.state.members for key in sharing if self.world.knows(key))
        return not has_member and market.seat not in self.world.state.members

    def _shipped_faction(self, holders: list[Faction]) -> Faction | None:
        """A faction of the shipped scenes, so that what the party does in those tells at a market."""
        world, names = self.world, table("factions")["shipped"]
        if any(holder.name in names for holder in holders):
            return None
        name = self.dealer.deal(f"stock:{self.key}:shipped", names)
        if entry := stock.unmade_faction(world, name):
            return stock.make_faction(world, entry)
        # One that the game master made, or that is still a secret, is left as it is.
        known = world.state.factions.get(world.state.named.get(fold(name), 0))
        return known if known and not known.hidden and known not in holders else None

    def _local_faction(self, seat: Body) -> Faction:
        written = table("factions")["local"]
        free = [name for name in written if not cast.exactly(self.world, "faction", name, {})]
        name = self.dealer.deal(f"stock:{seat.id}:faction", free or list(written))
        return factions.add(self.world, name if free else f"{name} of {seat.name}", *written[name])

    def holders(self) -> None:
        """Put every free market in a faction's hands, adding towns and factions until there are enough."""
        world, wanted = self.world, self.world.rules.system.stock.factions
        held = (factions.holder_of(world, market) for market in self.markets())
        holders = list(dict.fromkeys(filter(None, held)))
        for _ in range(wanted - len(holders) - sum(map(self._is_free, self.markets()))):
            self._add_place("is put on the chart, as a town", "town")
        free = filter(self._is_free, [*self.markets(), *self.markets(known=False)])
        for number, market in enumerate(list(free)):
            seat = world.atlas.bodies[market.seat]
            if len(holders) < wanted:
                holders.append(holder := self._shipped_faction(holders) or self._local_faction(seat))
                factions.reveal(world, holder)
            else:
                holder = holders[number % len(holders)]
            factions.join(world, seat, holder)

    def people(self) -> None:
        """Give every market a resident patron for each job that it posts in a month, and at least one."""
        world, taken = self.world, residents.names_in_use(self.world)
        for market in [*self.markets(), *self.markets(known=False)]:
            seat, wanted = world.atlas.bodies[market.seat], max(1, patrons.jobs_a_month(world, market))
            for number in range(len(patrons.living_at(world, market)), wanted):
                key = f"stock:{seat.id}:{number}"
                stranger = residents.deal(self.dealer, key, setting_of(world, seat), taken)
                residents.settle_at(world, seat, stranger, patron=True)


def stock_system(world: World, system: System) -> None:
    if not world.knows(system.id):
        raise Refusal(
            message(
                "{} is hidden, and its factions would be public; reveal it before you stock it", system.name
            )
        )
    stocker, before = _Stocker(world, system), len(world.events)
    stocker.city()
    stocker.holders()
    stocker.hidden_place()
    stocker.people()
    stocker.dealer.record(world)
    world.note(system, SystemStocked(lacked=len(world.events) > before), RULE)
