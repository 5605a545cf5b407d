"""Opening an arrival card, showing its sight, and changing or keeping its lines."""

from typing import Annotated, Any, get_args

from msgspec.structs import asdict, replace

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.request import Arg
from voidsail.errors import Refusal
from voidsail.events.story.local import CardChanged, CardClosed, SightShown
from voidsail.model.base import replace_by_name
from voidsail.model.chart.system import Body
from voidsail.model.story.local import ArrivalCard, CardLine
from voidsail.play.places import arrivals, cards, residents
from voidsail.play.places.settings import setting_of
from voidsail.play.story import threads
from voidsail.text.message import message
from voidsail.text.names import clean_name
from voidsail.world.world import World

PlaceName = Annotated[str | None, Arg("The place; the party's if left out.", positional=True, kind="body")]
LineName = Annotated[CardLine, Arg("The line of the card.", positional=True)]


def place_named(world: World, name: str | None) -> Body:
    ship = world.party_ship
    if name is not None:
        return finding.body(world, name, ship.system if ship else None)
    if ship is None or ship.place is None:
        raise Refusal("the party lies at no world or port; name the place")
    return world.atlas.bodies[ship.place]


def _change(world: World, body: Body, card: ArrivalCard, line: CardLine) -> None:
    """Store a card. If `line` has new words, it no longer counts as kept, nor a sight as shown."""
    if getattr(card, line) != getattr(cards.stored(world, body), line):
        kept = tuple(other for other in card.kept if other != line)
        card = replace(card, kept=kept, shown=card.shown and line != "sight")
    cards.put(world, body, card)
    world.note(body, CardChanged(line, getattr(card, line)), arrivals.RULE)


class OpenArrival(Command, frozen=True):
    """Open the arrival card of the place where the party lies, as its first arrival there does."""

    words = "arrival open"
    example = "arrival open"
    waits_for_rolls = False

    def check(self, world: World) -> None:
        if world.party_ship is None or world.party_ship.place is None:
            raise Refusal(message("the party lies at no world or port[[; `arrival show` reads any card]]"))
        if world.state.local.open == world.party_ship.place:
            raise Refusal("the card is open already")

    def run(self, world: World) -> None:
        self.check(world)
        arrivals.open_card(world, place_named(world, None))


class CloseArrival(Command, frozen=True):
    """Put the open arrival card away. It can be opened again."""

    words = "arrival close"
    example = "arrival close"
    waits_for_rolls = False

    def run(self, world: World) -> None:
        if (body := world.atlas.bodies.get(world.state.local.open or 0)) is None:
            raise Refusal("no arrival card is open")
        arrivals.close_card(world)
        world.note(body, CardClosed(), arrivals.RULE)


class RevealArrival(Command, frozen=True):
    """Show the players the sight of the place where they lie. The rest of its card stays secret."""

    words = "arrival reveal"
    example = "arrival reveal"
    waits_for_rolls = False

    def run(self, world: World) -> None:
        if world.party_ship is None or world.party_ship.place is None:
            raise Refusal("the party lies at no world or port, so there is no sight to show")
        body = place_named(world, None)
        if (card := cards.stored(world, body)).shown:
            raise Refusal("the players have been shown it already")
        cards.put(world, body, replace(card, shown=True))
        world.note(None, SightShown(card.sight), arrivals.RULE)


class RollArrival(Command, frozen=True):
    """Roll one line of an arrival card again."""

    words = "arrival roll"
    example = "arrival roll trouble Anvil"
    waits_for_rolls = False

    line: LineName
    place: PlaceName = None

    def run(self, world: World) -> None:
        body = place_named(world, self.place)
        _change(world, body, cards.roll_again(world, body, self.line), self.line)


class SetArrival(Command, frozen=True):
    """Rewrite any lines of an arrival card."""

    words = "arrival set"
    example = 'arrival set Anvil --trouble "The foundries are cold."'
    edits = "place"
    waits_for_rolls = False

    place: PlaceName = None
    sight: Annotated[str | None, Arg("What is read aloud.", kind="long")] = None
    person: Annotated[str | None, Arg("Someone who is here.", kind="long")] = None
    trouble: Annotated[str | None, Arg("What is wrong here.", kind="long")] = None
    rumour: Annotated[str | None, Arg("What can be learnt here.", kind="long")] = None

    @classmethod
    def present_values(cls, world: World, names: list[str]) -> dict[str, Any]:
        card = asdict(cards.look(world, place_named(world, names[0])))
        return {line: card[line] for line in get_args(CardLine)}

    def run(self, world: World) -> None:
        body = place_named(world, self.place)
        lines = [line for line in get_args(CardLine) if getattr(self, line) is not None]
        self.require_change(lines)
        for line in lines:
            if not (text := getattr(self, line)):
                raise Refusal(f"the {line} cannot be empty; write it, or roll it again")
            card = replace_by_name(before := cards.stored(world, body), {line: text})
            if line == "person" and card != before:
                # New words may hold a secret, so players are `told` none of them.
                card = replace(card, name=card.name if card.name in text else "", told="", secret=text)
            _change(world, body, card, line)


class KeepArrival(Command, frozen=True):
    """Keep a line of an arrival card: its person as a resident, and any other as a secret thread."""

    words = "arrival keep"
    example = "arrival keep person Anvil"
    waits_for_rolls = False

    line: LineName
    place: PlaceName = None
    name: Annotated[str | None, Arg("The person's name, if not the one that was rolled.", kind="name")] = None

    def _keep_person(self, world: World, body: Body, card: ArrivalCard) -> None:
        if not (name := card.name if self.name is None else clean_name(self.name)):
            raise Refusal(message("this person has been rewritten; give their name with --name"))
        is_patron = bool(card.told) and setting_of(world, body).market != "none"
        residents.settle_at(world, body, residents.Stranger(name, card.told, card.secret), patron=is_patron)

    def run(self, world: World) -> None:
        body = place_named(world, self.place)
        if self.line in (card := cards.stored(world, body)).kept:
            raise Refusal(f"the {self.line} at {body.name} has been kept already")
        if self.line == "person":
            self._keep_person(world, body, card)
        elif self.name is not None:
            raise Refusal(message("--name goes only with the person"))
        else:
            threads.write_note(world, getattr(card, self.line), (body.id,), public=False, thread=True)
        cards.put(world, body, replace(card, kept=(*card.kept, self.line)))
