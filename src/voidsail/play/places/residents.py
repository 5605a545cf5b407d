"""Dealing a named person who fits a place, and settling them there."""

from collections.abc import Iterator
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from voidsail.events.story.local import ResidentAdded
from voidsail.model.chart.system import Body
from voidsail.model.creature import Creature
from voidsail.play.ledger import markets
from voidsail.play.places.dealing import Dealer
from voidsail.play.story import factions, people
from voidsail.rulesets.places import Setting, fitting, table
from voidsail.text.names import fold, unused_name
from voidsail.world.world import World


class Stranger(Struct, frozen=True):
    """Players are `told` of a stranger when they meet, and are not told the `secret`."""

    name: str
    told: str
    secret: str


def names_in_use(world: World) -> set[str]:
    """The folded name of everyone who is in the campaign, has been, or is on a card."""
    state = world.state
    groups = world.creatures, state.met, state.local.cards
    return {*state.named, *(fold(person.name) for group in groups for person in group.values())}


def _names(dealer: Dealer, key: str, pronoun: str) -> Iterator[str]:
    names = table("names")
    for attempt in count():
        given = dealer.deal(f"{key}:given:{attempt}", names[pronoun])
        # In a campaign so large that two names keep clashing, a third tells people apart.
        families = (
            dealer.deal(f"{key}:family:{attempt}:{part}", names["family"]) for part in range(1 + attempt // 9)
        )
        yield f"{given} {'-'.join(families)}"


def deal(dealer: Dealer, key: str, setting: Setting, taken: set[str]) -> Stranger:
    """Someone who fits the setting. Their name is not among those `taken`, and is added to them."""
    group = fitting("people", "people", setting)
    secrets, women = dict((*group.she, *group.he)), dict(group.she)  # each maps a description to its secret
    told = dealer.deal(f"{key}:person", list(secrets))
    names = _names(dealer, key, "she" if told in women else "he")
    name = next(name for name in names if fold(name) not in taken)
    taken.add(fold(name))
    return Stranger(name, told, secrets[told])


def settle_at(world: World, body: Body, stranger: Stranger, *, patron: bool) -> Creature:
    """Make a resident, who waits offstage. A `patron` gives jobs, and joins whoever holds the market."""
    name = unused_name(stranger.name, world.creatures.values(), "creature")
    person = people.add_resident(world, name, body.id, stranger.told, stranger.secret)
    people.remember(world, name, person)
    world.note(person, ResidentAdded(body.name, stranger.told))
    if patron:
        world.update(local=replace(world.state.local, patrons=(*world.state.local.patrons, person.id)))
        if holder := factions.holder_of(world, markets.market_at(world, body.id)):
            factions.join(world, person, holder)
    return person
