"""The forms that are made by hand."""

import pytest

from tests.helpers import state_of
from tests.seated import MASTER, Seated
from voidsail.catalogue import lookup
from voidsail.commands.request import fields_by_name
from voidsail.text.ids import write_id
from voidsail.text.message import message
from voidsail.web.access.seats import Seat
from voidsail.web.forms import FORMS
from voidsail.web.html.advice import pieces
from voidsail.world.world import World

# The kinds of field that name something which the campaign has already.
NAMES = {
    "ship",
    "creature",
    "place",
    "hull",
    "system",
    "body",
    "monster",
    "thing",
    "faction",
    "plan",
    "someone",
}


def links(game):
    """A campaign with one of everything, and what each form's link gives."""
    game.faction.add("Salters")
    game.picture.add(text="Tell nobody.", title="Orders")
    game.plan.add("Blockade", of="Salters")
    game.port.add("Quay", on="Anvil")
    for number in range(9):
        game.ship.add(f"Gull {number}", hull="wasp", offstage=True)
    game.battle.start("wasp")
    world = World(state_of(game))
    anvil = next(write_id(key) for key, body in world.atlas.bodies.items() if body.name == "Anvil")
    given = {"names": "Pip", "faction": "Salters", "plan": "Blockade", "number": "1", "id": "storm"}
    given["picture"] = "Orders"
    own = {"body set": "body", "body remove": "body", "moon": "moon_of", "town": "on"}
    return world, {
        name: given | ({"port": "Quay"} if name.startswith("port ") else {own.get(name, "unused"): anvil})
        for name in FORMS
    }


def test_every_form_is_short_and_fits_its_command(game):
    world, given = links(game)
    for name, make in FORMS.items():
        form = make(world, given[name])
        known = fields_by_name(lookup.entry(form.command or name))
        assert len(form.boxes) <= 8, name
        boxes = [box for box in (*form.boxes, *form.more) if box.shape != "way"]
        sent = {box.name for box in boxes} | form.fixed.keys()
        assert sent <= known.keys(), name
        assert {field.name for field in known.values() if field.required} <= sent, name
        typed = [box.name for box in boxes if box.shape not in ("list", "ticks")]
        assert [field for field in typed if known[field].arg.kind in NAMES] == [], name


@pytest.mark.parametrize("path", ["crew/set", "body/set?body=id:9999", "plan/drop", "battle/surrender"])
def test_a_form_for_something_that_is_gone_is_refused(game, path):
    (response,) = Seated(game.path).get_all(MASTER, [f"/form/{path}"])
    assert response.status_code == 400


def test_a_messages_button_opens_its_form_on_what_the_message_names(game):
    game.ship.add("Heron & Sons", hull="wasp", offstage=True)
    said = [
        message("{} is a wreck; `ship repair` rebuilds it", "Heron & Sons"),
        message("{} is destroyed; `ship repair` mends it", "The heavy ballista"),
        message("{} is in hiding; `crew set --no-hidden` brings them out", "Pip"),
        message('`battle start "{}" --auto "{}"` starts a fight', "Heron & Sons", "Heron & Sons"),
    ]
    addresses = [piece.address for text in said for piece in pieces(text, Seat("master")) if piece.address]
    named, unnamed, person, fight = (page.text for page in Seated(game.path).get_all(MASTER, addresses))
    assert "Repair Heron &amp; Sons" in named
    assert "Repair Monarch" in unnamed
    assert 'value="Pip"' in person
    assert " selected>The enemy" in fight
