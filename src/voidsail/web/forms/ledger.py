"""Forms for goods, jobs and sums that recur."""

from voidsail.commands import finding
from voidsail.play.ledger.hold import can_pass
from voidsail.text.ids import write_id
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, confirm, named, number, pick, tick
from voidsail.world.world import World

_NOTE = Box("note", "Your own note on it")


def _this_ship(world: World, given: Given) -> dict[str, str]:
    return {"ship": write_id(finding.ship(world, given.get("ship")).id)}


def good(world: World, given: Given) -> Form:
    return Form(
        "Add a good to trade in",
        "Add the good",
        [named("Name", "Star silk"), Box("gp", "Gold for a ton", "750", "number", required=True)],
        about="Markets trade in it from now on. To have a world sell it cheaply, edit that world.",
    )


def job(world: World, given: Given) -> Form:
    return Form(
        "Write a job",
        "Take it on",
        [
            Box("text", "What it is", "Carry the bishop's bells"),
            pick("to", "Where it goes", lists.places(world)),
            named("What it pays", "250gp", "pay"),
            number("tons", "Tons of freight", "0"),
            number("passengers", "Passengers", "0"),
            Box("within", "It is late after", "The usual for the distance"),
            pick("patron", "Its patron", lists.people_and_factions(world), "Nobody"),
        ],
        fixed=_this_ship(world, given),
    )


def give_up(world: World, given: Given) -> Form:
    code = given.get("id", "")
    return confirm(
        f"Give up job {code}?",
        "Give it up",
        "Its freight and passengers leave the ship, unpaid.",
        id=code,
        **_this_ship(world, given),
    )


def loan(world: World, given: Given) -> Form:
    return Form(
        "A loan or a stipend",
        "Schedule it",
        [
            named("What it is for", "The shipwright's loan", "text"),
            Box("pay", "The ship pays", "250gp"),
            Box("receive", "Or it is paid"),
            Box("every", "Every", "4w"),
            Box("in", "The first time is in", "The same"),
            Box("total", "Until the sums come to", "For ever"),
            Box("public", "Players see it coming", shape="tick", value=True),
        ],
        fixed=_this_ship(world, given),
        command="schedule",
    )


def _coin(question: str, button: str, *ticks: Box) -> Maker:
    boxes = [named("How much", "250gp", "amount"), Box("why", "What for"), *ticks]
    return lambda world, given: Form(question, button, boxes, fixed=_this_ship(world, given))


def _lots(world: World, given: Given) -> list[Box]:
    lots = {lot.name: lot.name for lot in finding.ship(world, given.get("ship")).hold if not lot.job}
    return [pick("name", "Which cargo", lots), number("tons", "Tons", "All of it")]


def unload(world: World, given: Given) -> Form:
    return Form("What leaves the hold?", "Remove it", _lots(world, given), fixed=_this_ship(world, given))


def transfer(world: World, given: Given) -> Form:
    ship = finding.ship(world, given.get("ship"))
    near = lists.things(other for other in world.ships.values() if can_pass(world, ship, other))
    boxes = [*_lots(world, given), pick("to", "To", near, value=next(iter(near), None))]
    return Form("What goes to another ship?", "Move it", boxes, fixed=_this_ship(world, given))


def load(world: World, given: Given) -> Form:
    return Form(
        "What goes in the hold?",
        "Put it in",
        [named("What it is", "A sealed crate"), number("tons", "Tons", "0 for a jewel or a letter"), _NOTE],
        [
            Box("paid", "What was paid for it", "Nothing"),
            pick("bought_at", "It was bought at", lists.places(world), "No place"),
        ],
        about="This is for loot or a gift, so the purse is not touched.",
        fixed=_this_ship(world, given),
    )


def fitting(world: World, given: Given) -> Form:
    def change(figure: str, label: str, *steps: int) -> Box:
        by = (*reversed(steps), *(-step for step in steps))
        return pick("change", label, {f"{figure}={step:+}": f"{step:+}" for step in by}, "No change")

    return Form(
        "A fitting of your own",
        "Fit it",
        [
            named("What it is", "A brass ram", "what"),
            named("What it costs", "250gp", "cost"),
            change("hp", "Hit points", 10, 25, 50, 100),
            change("ac", "Armour class", 1, 2, 3),
            _NOTE,
        ],
        [
            change("threshold", "Damage threshold", 1, 2, 5),
            change("mr", "Manoeuvre rating", 1, 2),
            change("cargo", "Tons in a full hold", 1, 2, 5, 10),
        ],
        fixed=_this_ship(world, given),
    )


def buy_ship(world: World, given: Given) -> Form:
    boxes = [
        named("Its name", "Gnat"),
        pick("hull", "Hull", lists.words(world.rules.hulls), value=given.get("hull")),
    ]
    return Form("Buy a ship", "Buy it", boxes, fixed=_this_ship(world, given), preview=True)


_SECRET = tick("secret", "Players see the sum, but not what it is for")
FORMS: dict[str, Maker] = {
    "good add": good,
    "job add": job,
    "job drop": give_up,
    "loan": loan,
    "yard fit": fitting,
    "cargo add": load,
    "yard buy": buy_ship,
    "cargo remove": unload,
    "cargo move": transfer,
    "purse open": _coin("What does the purse start with?", "Open the purse"),
    "purse add": _coin("What comes into the purse?", "Add it", _SECRET),
    "purse spend": _coin(
        "What is spent?", "Spend it", _SECRET, tick("on_credit", "Even if the purse runs into debt")
    ),
    "purse share": _coin("What is shared out?", "Share it out"),
}
