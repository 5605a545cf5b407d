"""Templates. Everything put into one is escaped, but for SVG that the views have drawn."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from voidsail.model import traits
from voidsail.text import dates, distances, durations, numbers
from voidsail.views.page import spans
from voidsail.web.gauges import gauges
from voidsail.web.legend import legend
from voidsail.web.wording import for_page, label


def _sentence(text: str) -> Markup:
    """A message, with a capital and with what stands between backticks as code."""
    text = for_page(text)
    parts = (text[:1].upper() + text[1:]).split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else escape(part)
        for index, part in enumerate(parts)
    )


def _query(values: dict[str, Any]) -> str:
    given = {name: value for name, value in values.items() if value is not None}
    return "?" + urlencode(given, doseq=True) if given else ""


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "classes": traits.write_classes,
    "date": dates.say_date,
    "duration": durations.say_duration,
    "gauges": gauges,
    "for_page": for_page,
    "label": label,
    "legend": legend,
    "miles": distances.say_miles,
    "percent": numbers.percent,
    "plural": numbers.plural,
    "query": _query,
    "sentence": _sentence,
    "shape": lambda block: type(block).__name__,
    "spans": spans,
    "unbroken": lambda text: re.sub(r"(?<=[0-9]) (?=(s|min|h|days?)\b)", "\u00a0", text),
}
_templates.tests["several"] = lambda dice: not re.fullmatch(r"1?d[^d]*( adv| dis)?", dice)


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(template).render(values)
