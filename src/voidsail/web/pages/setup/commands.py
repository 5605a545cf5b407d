"""Every command, its form, and what it answers."""

from msgspec import DecodeError, json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from voidsail.campaign.answer import page_of
from voidsail.campaign.query import Prepared
from voidsail.catalogue.suggestions import suggest
from voidsail.catalogue.topics import TOPICS, topic_of
from voidsail.commands.request import fields, summary
from voidsail.errors import Refusal
from voidsail.web import orders
from voidsail.web.html.forms import form_for
from voidsail.web.html.render import render
from voidsail.web.html.wording import with_labels
from voidsail.web.pages import Given, screen
from voidsail.web.visit import Visit, master_visit


def index(visit: Visit, given: Given) -> str:
    wanted = given.get("q", "")
    shelves: dict[str, dict[str, str]] = {name: {} for name in TOPICS}
    for words, entry in orders.web_requests().items():
        if all(word in f"{words} {entry.__doc__}".lower() for word in wanted.lower().split()):
            shelves[topic_of(words)][words] = summary(entry)
    return screen(visit, "setup/commands", shelves=shelves, wanted=wanted)


def given_by_link(visit: Visit, given: Given, words: str) -> Given:
    """What a form starts with. A message's button says what it was `about`, which may be of no use here."""
    if about := given.get("about"):
        subject = next((field for field in fields(orders.entry_at(words)) if field.arg.positional), None)
        known = [(subject.name, about)] if subject and about in suggest(subject, visit.now.state) else []
        return Given([*known, *(pair for pair in given.multi_items() if pair[0] != "about")])
    return given


def form(visit: Visit, given: Given, words: str) -> str:
    entry, given = orders.entry_at(words), given_by_link(visit, given, words)
    needed = [(name, "") for name in given.getlist("needs") if name not in given]
    given = Given([*given.multi_items(), *needed])
    return screen(visit, "setup/command", form=form_for(entry, visit.now.state, given))


def _labels(values: orders.Values) -> dict[str, str]:
    """Take out the labels that a form made by hand has for its fields, which a refusal then goes by."""
    try:
        return json.decode(str(values.pop("labels", "{}")), type=dict[str, str])
    except DecodeError:
        raise Refusal("that form was not sent whole; open it again") from None


async def run(request: Request) -> Response:
    """Run a command, and answer with a piece of a page for the script to show, or with a download."""
    seat = master_visit(request).seat
    entry, values = orders.entry_at(request.path_params["words"]), await orders.read_values(request)
    labels = _labels(values)
    changed = entry.will_change(values) and not (values.get("dry_run") or values.get("dry-run"))
    try:
        answer = await orders.carry_out(request, entry, values)
    except Refusal as refusal:
        raise type(refusal)(with_labels(refusal.message, labels)) from None
    # An event that falls at the very end of a step does not stop the clock, but must be seen all the same.
    last = (event for event in answer.get("events", ()) if changed and event["seconds"] == answer["seconds"])
    stopped = (answer.get("stopped") and not answer.get("pending")) or any(event["notable"] for event in last)
    # The page shows a "read" file's answer from its top, and a "stopped" one even after a quiet button.
    outcome = "read" if issubclass(entry, Prepared) else "stopped" if stopped else "done"
    return orders.download(answer) or HTMLResponse(
        await run_in_threadpool(lambda: render("answer.html", blocks=page_of(answer), seat=seat)),
        headers={"Voidsail-Changed": outcome} if changed else None,
    )
