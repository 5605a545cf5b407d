"""Templates. Everything put into one is escaped, except SVG that the views have drawn."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, get_args
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape
from msgspec import json

from voidsail import limits
from voidsail.events.story.world import say_standing
from voidsail.model import traits
from voidsail.text import distances, durations, numbers
from voidsail.text.dates import say_time
from voidsail.text.ids import by_ids, write_id
from voidsail.text.message import Message, message
from voidsail.text.money import in_gold, say_money
from voidsail.text.names import capital, full_stop
from voidsail.views.character import CharacterSheet
from voidsail.views.ledger.pages import say_pay
from voidsail.views.offers.pictures import showing
from voidsail.views.offers.shapes import Offer
from voidsail.views.orrery.styles import SCREEN
from voidsail.views.page import spans
from voidsail.views.pictures.silhouettes import outline_of, silhouette
from voidsail.views.status.danger import is_pressing
from voidsail.web.access.seats import Seat
from voidsail.web.html import assets
from voidsail.web.html.advice import with_buttons
from voidsail.web.html.gauges import gauges
from voidsail.web.html.wording import WORKINGS, for_page, label


def _hidden(values: Mapping[str, Any]) -> Markup:
    """A form's hidden fields. A list gives a field for each item."""
    fields = []
    for name, value in by_ids(values).items():
        for item in value if isinstance(value, list) else [] if value is None else [value]:
            text = str(item).lower() if isinstance(item, bool) else item
            fields.append(f'<input type="hidden" name="{escape(name)}" value="{escape(text)}">')
    return Markup("".join(fields))


@lru_cache(maxsize=32)
def _options(choices: tuple[tuple[str, str], ...]) -> Markup:
    """A list's options, from each value and its label. They are kept, since the editor repeats long lists."""
    options = (f'<option value="{escape(value)}">{escape(text)}</option>' for value, text in choices)
    return Markup("".join(options))


def _address(words: str) -> str:
    return "/command/" + words.replace(" ", "/")


def _open_form(offer: Offer, seat: Seat, revision: int, layout: str = "", more: str = "") -> Markup:
    """The start of an offer's form, with its hidden fields."""
    target, fields = f'action="{seat.base}{_address(offer.command)}"', dict(offer.arguments)
    if seat.role != "master":
        target = f'action="{seat.base}/api/player/order" data-into="station-answer"'
        # A phone's ids are those of the revision that it shows.
        has_ids = by_ids(fields) != fields or any(blank.choices and not blank.sift for blank in offer.blanks)
        fields |= {"words": offer.command, "revision": revision if has_ids else None}
    quiet = "data-quiet" if offer.quiet else ""
    return Markup(f'<form method="post" {target} class="{layout}" {more} {quiet}>') + _hidden(fields)


def _disabled_if_refused(offer: Offer) -> str:
    return Markup('disabled title="{}"').format(capital(for_page(offer.refused))) if offer.refused else ""


def _query(values: dict[str, Any]) -> str:
    given = {name: value for name, value in values.items() if value is not None}
    return "?" + urlencode(by_ids(given), doseq=True) if given else ""


@lru_cache(maxsize=64)
def _own_sheet(sheet: bytes) -> Markup:
    """The boxes of a phone's sheet, from its JSON. They are kept, since a sheet seldom changes."""
    macros: Any = _templates.get_template("character/fields.html").module
    return Markup(macros.fields(json.decode(sheet, type=CharacterSheet), open=False))


@lru_cache(maxsize=1024)
def _drawings(key: bytes) -> list[tuple[str, str]]:
    """Where a piece of a page is put once it is drawn, with the hidden field of its revision."""
    return []


@pass_context
def _unchanged(context: Context, name: str, *values: object, caller: Callable[[], Markup]) -> Markup:
    """The body of `{% call unchanged(name, ...) %}`, drawn again only for another seat or other values.

    Most of a page is as it was before the latest command. The values must be all else that the body reads.
    They are compared as pickles, since `==` would miss a name's id and a message's parts.
    """
    pickled = pickle.dumps((name, context["seat"], WORKINGS.get(), values))
    drawings, field = _drawings(blake2b(pickled).digest()), _revision_field(context.get("revision"))
    if not drawings:
        drawings.append((str(caller()), field))
    drawn, earlier = drawings[0]
    # No user's text can look like the field, since that is escaped.
    return Markup(drawn.replace(earlier, field))


@lru_cache(maxsize=2)
def _revision_field(revision: int | None) -> str:
    return str(_hidden({"revision": revision or 0}))


def is_in_peril(creature: Any) -> bool:
    return bool(creature.countdowns) and is_pressing(creature.where, creature.countdowns)


class _Context(Context):
    """A template's names. It lists itself in its page's `contexts`, so that `render` can empty it."""

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        self.parent.get("contexts", []).append(self)


class _Templates(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, where Jinja's own ChainMap is slow to copy for every include."""
        return {**self.globals, **(d or {})}


_templates = _Templates(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    cache_size=-1,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: for_page(value) if isinstance(value, Message) else value,
)
_templates.globals |= {
    "static": assets.ADDRESS,
    "unchanged": _unchanged,
    "open_form": _open_form,
    "offer_to_show": showing,
    "upload_bytes": limits.FILE_BYTES,
    "workings": WORKINGS.get,
    "traits": traits,
    "STATIONS": get_args(traits.Station),
}
_templates.filters |= {
    "address": _address,
    "time": say_time,
    "duration": durations.say_duration,
    "gauges": gauges,
    "by_ids": by_ids,
    "greyed": _disabled_if_refused,
    "hidden": _hidden,
    "id": lambda thing: write_id(thing.id),
    "label": label,
    "money": in_gold,
    "coins": say_money,
    "due": durations.say_due,
    "miles": distances.say_miles,
    "options": lambda choices: _options(tuple(choices.items())),
    "own_sheet": lambda sheet: _own_sheet(json.encode(sheet)),
    "pay": say_pay,
    "percent": numbers.percent,
    "plural": numbers.plural,
    "query": _query,
    "full_stop": full_stop,
    "sentence": lambda text: capital(for_page(text)),
    "help": lambda text: capital(for_page(text if isinstance(text, Message) else message(text))),
    "shape": lambda block: type(block).__name__,
    "outline": outline_of,
    "silhouette": lambda outline: Markup(silhouette(outline, "currentColor", SCREEN.sky)),
    "spans": spans,
    "worded": for_page,
    "with_buttons": with_buttons,
    "is_blank": lambda cells: not any(for_page(span.text) for cell in cells for span in spans(cell)),
    "in_full": str,
    "standing": say_standing,
}
_templates.tests["in_peril"] = is_in_peril


def by_slot(offers: Iterable[Offer]) -> Mapping[object, list[Offer]]:
    slots: dict[object, list[Offer]] = defaultdict(list)
    for offer in offers:
        slots[offer.slot].append(offer)
    return slots


def render(template: str, /, offers: Iterable[Offer] = (), **values: Any) -> str:
    contexts: list[Context] = []
    values |= {"offers": by_slot(offers), "contexts": contexts}
    # An import makes every macro anew, so the parts that all templates use are made once for the page.
    parts = _templates.get_template("parts.html").make_module(values)
    page = _templates.get_template(template).render(values, ui=parts)
    # A context and its macros hold each other, which would leave the revision to the garbage collector.
    while contexts:
        context = contexts.pop()
        context.parent, context.vars = {}, {}
    return page
