"""The page of a form that was made by hand."""

from typing import Any

from msgspec import json
from msgspec.structs import replace

from voidsail.errors import Refusal
from voidsail.web.forms import FORMS
from voidsail.web.forms.shapes import Box, Form
from voidsail.web.pages import Given, screen
from voidsail.web.pages.setup import commands
from voidsail.web.visit import Visit


def _as_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _filled(box: Box, form: Form, given: Given) -> Box:
    """The box with what it starts with: what is so now in an edit, or else what the link gave."""
    value = (given if form.present is None else form.present).get(box.name)
    value = box.value if value is None else value
    if box.choices and isinstance(value, str) and value not in box.choices:
        # A message's button gives a name, where the list holds ids.
        value = next((key for key, label in box.choices.items() if label == value), box.value)
    if box.shape == "ticks":
        return replace(box, value=[value] if isinstance(value, str) else value or ())
    return replace(box, value=bool(value) if box.shape == "tick" else _as_text(value))


def show(visit: Visit, given: Given, words: str) -> str:
    """Draw the hand-made form; or the generated one, if there is none or it lacks what a link `needs`."""
    name = words.replace("/", " ")
    if name not in FORMS:
        return commands.form(visit, given, words)
    start, needs = commands.given_by_link(visit, given, words), set(given.getlist("needs"))
    try:
        form = FORMS[name](visit.world, start)
    except Refusal:
        # An edit starts from its subject, which the message may not have named.
        if start.keys() - {"needs", *needs} or not given:
            raise
        return commands.form(visit, given, words)
    # An edit sends only what differs from how it opened, so it cannot open with an advised value.
    advised = form.present is not None and needs & start.keys()
    if advised or needs - {box.name for box in (*form.boxes, *form.more)}:
        return commands.form(visit, given, words)
    boxes, more = ([_filled(box, form, start) for box in part] for part in (form.boxes, form.more))
    return screen(
        visit,
        "forms/form",
        here="command",
        form=replace(form, command=form.command or name, boxes=boxes, more=more),
        labels=json.encode({box.name: box.label for box in (*boxes, *more)}).decode(),
    )
