"""Choosing one of the offers, and filling in its blanks."""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from tests.bot.forms import FORMS, Things
from tests.seated import MASTER
from voidsail.catalogue.offers import for_master
from voidsail.text.ids import by_ids, write_id
from voidsail.views.offers.shapes import Offer
from voidsail.world.world import World

# How keen the bot is on each command, so that campaigns get somewhere. Any other has a weight of 1.
WEIGHTS = {
    "answer": 20,
    "arrival roll": 0.2,
    "arrival keep": 0.3,
    "arrival open": 0.2,
    "ship take": 15,
    "ship salvage": 8,
    "scene choose": 12,
    "sail": 4,
    "scene draw": 1.5,
    "scene reveal": 8,
    "orders accept": 5,
    "orders reject": 2,
    "battle next": 4,
    "battle auto": 3,
    "battle move": 3,
    "battle end": 0.3,
    "battle surrender": 0.5,
    "melee start": 0.5,
    "melee next": 8,
    "melee attack": 4,
    "melee aid": 6,
    "battle done": 2,
    "plan hurry": 2,
    "melee join": 0.5,
    "melee leave": 0.5,
    "melee end": 0.7,
    "market buy": 3,
    "market sell": 4,
    "job take": 3,
    "helm start": 4,
    "ship repair": 2,
    "crew remove": 0.2,
    "crew hurt": 0.4,
    "crew heal": 0.4,
    "crew set": 0.2,
    "crew add": 0.1,
    "crew level": 0.2,
    "crew stabilise": 4,
    "overboard": 0.4,
    "duty set": 0.4,
    "duty clear": 0.2,
    "note": 0.2,
    "orders propose": 0.4,
    "orders set": 0.3,
    "real-dice": 0.1,
    "calendar set": 0.1,
    "calendar clear": 0.1,
    "rules set": 0.03,
    "body hide": 0.2,
    "ability add": 0.2,
    "ability remove": 0.1,
    "undo": 0.3,
}
# An offer in one of these slots of a page would be lost among the others of its command.
_SLOT_TIMES = {"wonder": 5, "staged": 8, "ashore": 6, "next story": 5}
# The weight of each of the game master's generated forms.
_FORM_WEIGHT = 0.06
_FORM_WEIGHTS = {"scene draw": 0.25, "plan step": 0.2, "sail": 0.5, "advance": 0.3, "ship set": 0.3}
# A phone is looked at only now and then, so its offers count for more when it is.
_PHONE_TIMES = 3
_ON_A_PHONE = {"battle act": 15, "battle move": 2, "scene back": 2, "ability use": 0.5, "sail": 0.3}
_FAVOURITE_TIMES = 6


class Step(NamedTuple):
    who: str
    command: str
    values: dict

    @property
    def kind(self):
        return kind_of(self.who, self.command, self.values)


def kind_of(who, command, arguments):
    action = f" {arguments['action']}" if "action" in arguments else ""
    return f"{command}{action}" if who == MASTER else f"phone: {command}{action}"


def _fill(blank, chance):
    if blank.choices:
        return chance.choice(list(blank.choices))
    if blank.least is None:
        return blank.example
    step = blank.least or 1
    most = blank.least + 12 * step if blank.most is None else blank.most
    between = min(most, blank.least + step * chance.randint(0, min(40, round((most - blank.least) / step))))
    return f"{chance.choice([blank.least, most, between, between]):.10g}"


def _values(offer, chance):
    wanted = [blank for blank in offer.blanks if blank.required or chance.random() < 0.5]
    values = by_ids(dict(offer.arguments)) | {blank.name: _fill(blank, chance) for blank in wanted}
    # These forms do more than fill in blanks.
    if offer.command == "answer" and offer.text == "Total":
        values["roll"] = f"={values['roll']}"
    if offer.slot == "sheet":
        values |= {"ac": offer.detail.ac % 25 + 1, "trained": chance.choice(["none,medicine", "con"])}
    if offer.slot == "sides":
        for ids, *_ in offer.detail:
            values.setdefault(chance.choice(["who", "against", "neither"]), []).append(ids)
        values.pop("neither", None)
    if offer.slot == "start":
        ticked = [write_id(thing.id) for thing, usual in offer.detail if usual or chance.random() < 0.3]
        strangers = [
            _fill(offer.blanks[0], chance) for _ in range(max(chance.randint(0, 1), 2 - len(ticked)))
        ]
        values["ships"] = ticked + strangers
    return values


class Chooser:
    def __init__(self, chance, favourites):
        self.chance, self.favourites = chance, favourites
        self.taken = Counter()

    def _keenness(self, who, command):
        favoured = _FAVOURITE_TIMES if command.startswith(self.favourites) else 1
        return favoured if who == MASTER else favoured * _PHONE_TIMES * _ON_A_PHONE.get(command, 1)

    def choose(self, state, offers):
        """`offers` are pairs of a seat and an offer. A kind that has yet to be taken is the likelier."""
        kinds = defaultdict(list)
        for who, offer in offers:
            weight = WEIGHTS.get(offer.command, 1) * self._keenness(who, offer.command)
            weight *= _SLOT_TIMES.get(offer.slot[0] if isinstance(offer.slot, tuple) else offer.slot, 1)
            kinds[kind_of(who, offer.command, offer.arguments), weight].append((who, offer))
        for words in FORMS:
            weight = _FORM_WEIGHTS.get(words, _FORM_WEIGHT) * self._keenness(MASTER, words)
            kinds[words, weight] = [(MASTER, Offer("form", words, words, opens_form=True))]
        weights = [weight * (1 if self.taken[kind] else 3) for kind, weight in kinds]
        while True:
            who, offer = self.chance.choice(self.chance.choices(list(kinds.values()), weights)[0])
            if (values := self._filled(state, offer)) is not None:
                self.taken[kind_of(who, offer.command, values)] += 1
                return Step(who, offer.command, values)

    def _filled(self, state, offer):
        """A command's own form takes anything, so what is typed in one must be found to be on offer."""
        values = _values(offer, self.chance)
        if not (offer.opens_form or offer.slot == "sides"):
            return values
        world = World(state)
        if offer.slot == "form":
            values = FORMS[offer.command](Things(world, self.chance))
        typed = replace(offer, arguments=values, blanks=(), checked=False)
        return values if any(not made.refused for made in for_master(world, [typed])) else None
