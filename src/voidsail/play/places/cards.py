"""Dealing arrival cards."""

from typing import get_args

from msgspec.structs import replace

from voidsail.model.chart.system import Body
from voidsail.model.story.local import ArrivalCard, CardLine
from voidsail.play.places import residents, rumours
from voidsail.play.places.dealing import Dealer
from voidsail.play.places.settings import setting_of
from voidsail.rulesets.places import fitting, table
from voidsail.world.world import World


def _is_a_storys_own(world: World, body: Body) -> bool:
    stories = world.state.stories.values()
    return any(story.places[role].id == body.id for story in stories for role in story.described)


class _Deal:
    """Deals the cards that the campaign has yet to store, always in one order, so that no two share a line.

    A hidden place comes after all that are known, or else a known place's sight would depend on it.
    """

    def __init__(self, world: World, before: int | None) -> None:
        """Set aside the lines of the known places' cards, up to the place `before`, or all if None."""
        self.world, self.dealer, self.names = world, Dealer(world), residents.names_in_use(world)
        self._truths: dict[int | None, list[rumours.Truth]] = {}
        for key in sorted(filter(world.knows, world.atlas.bodies)):
            if key == before:
                break
            if key not in world.state.local.cards:
                self.card(world.atlas.bodies[key])
                self.dealer.hold()

    def card(self, body: Body) -> ArrivalCard:
        card = ArrivalCard()
        if _is_a_storys_own(self.world, body):
            # A stranger or a trouble from the tables would contradict the story.
            card = ArrivalCard(person="Only those whom the story brings here.", trouble=body.secret)
        for line in get_args(CardLine):
            card = card if getattr(card, line) else self.with_line(card, body, line)
        return card

    def with_line(self, card: ArrivalCard, body: Body, line: CardLine) -> ArrivalCard:
        key, setting = f"card:{body.id}:{card.rolls}", setting_of(self.world, body)
        system = self.world.atlas.system.get(body.id)

        def deal(name: str, section: str) -> str:
            lines = fitting(name, section, setting).lines
            return self.dealer.deal(f"{key}:{section}", lines) if lines else ""

        match line:
            case "sight":
                # No table can know better than a place's own description. A primary's only says what it is.
                stated = "" if card.rolls or (system and system.primary == body) else body.description
                is_from_table = any(stated in ports.values() for ports in table("ports").values())
                sections = ("life",) if is_from_table else () if stated else ("land", "life", "post")
                parts = (stated, *(deal("sights", section) for section in sections))
                return replace(card, sight=" ".join(filter(None, parts)))
            case "person":
                who = residents.deal(self.dealer, key, setting, self.names)
                person = f"{who.name}. {who.told} {who.secret}"
                return replace(card, person=person, name=who.name, told=who.told, secret=who.secret)
            case "trouble":
                return replace(card, trouble=deal("troubles", "troubles"))
            case "rumour":
                if (where := system.id if system else None) not in self._truths:
                    self._truths[where] = rumours.truths(self.world, system)
                return replace(card, rumour=rumours.deal(self.dealer, key, body.id, self._truths[where]))


def put(world: World, body: Body, card: ArrivalCard) -> None:
    local = world.state.local
    world.update(local=replace(local, cards=dict(sorted((local.cards | {body.id: card}).items()))))


def look(world: World, body: Body) -> ArrivalCard:
    """A place's card: as it is stored, or else as it would be dealt now."""
    return world.state.local.cards.get(body.id) or _Deal(world, body.id).card(body)


def stored(world: World, body: Body) -> ArrivalCard:
    """A place's card, which is dealt and stored if it has not been."""
    if body.id not in world.state.local.cards:
        deal = _Deal(world, body.id)
        put(world, body, deal.card(body))
        deal.dealer.record(world)
    return world.state.local.cards[body.id]


def roll_again(world: World, body: Body, line: CardLine) -> ArrivalCard:
    card = stored(world, body)
    deal = _Deal(world, None)
    card = deal.with_line(replace(card, rolls=card.rolls + 1), body, line)
    deal.dealer.record(world)
    return card
