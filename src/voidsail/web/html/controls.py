"""What a page offers in place of each command that a message can name."""

from msgspec import Struct

from voidsail.text.message import Command, Message


class Control(Struct, frozen=True):
    """A button that opens a form, or a link to a page. With no `address`, it is in sight already."""

    label: str
    address: str = ""
    opens_form: bool = False
    takes_subject: bool = True  # the form starts with what the message is about


_BUTTONS = {
    "ability add": "Add an ability",
    "ability remove": "Forget an ability",
    "advance": "Wait",
    "battle auto": "Let the captain play it",
    "battle end": "End the battle",
    "battle melee": "Board at your own table",
    "battle move": "Move",
    "battle next": "End the turn",
    "battle start": "Start the battle",
    "body set": "Edit a world",
    "calendar make": "Make a calendar",
    "calendar set": "Choose a calendar",
    "cargo add": "Add cargo",
    "crew add": "Add someone",
    "crew effect": "Change an effect",
    "crew heal": "Heal",
    "crew move": "Move someone",
    "crew revive": "Revive",
    "crew set": "Edit someone",
    "crew stabilise": "Give first aid",
    "encounter stage": "Stage an encounter",
    "export": "Download",
    "expose": "Put outside",
    "fact set": "Set a fact",
    "faction add": "Add a faction",
    "fall": "A fall",
    "helm start": "Start the helm",
    "helm watch": "Watches",
    "job drop": "Drop the job",
    "melee end": "End the melee",
    "melee join": "Join the melee",
    "melee next": "Next turn",
    "monster reveal": "Reveal the monster",
    "night start": "Start a night",
    "note": "Write a note",
    "plan add": "Add a plan",
    "plan set": "Edit the plan",
    "plan start": "Start the plan",
    "plan step": "Add a step",
    "port set": "Edit the port",
    "puncture": "Tear a suit",
    "purse add": "Add money",
    "purse open": "Open a purse",
    "rescue": "Rescue",
    "sail": "Sail on",
    "scene draw": "Draw a scene",
    "scene reveal": "Show the players",
    "scene skip": "Skip it",
    "ship add": "Add a ship",
    "ship arm": "Arm the ship",
    "ship disarm": "Take off a weapon",
    "ship hire": "Add hands",
    "ship hold": "Heave to",
    "ship join": "Come alongside",
    "ship lash": "Lash up a ship",
    "ship part": "Part company",
    "ship refit": "Refit",
    "ship repair": "Repair",
    "ship resume": "Sail on",
    "ship reveal": "Reveal",
    "ship salvage": "Salvage",
    "ship set": "Edit the ship",
    "ship take": "Take the prize",
    "system add": "Add a system",
    "undo": "Undo",
    "yard buy": "Buy a ship",
    "yard fit": "Fit it at the yard",
    "yard remove": "Sell a weapon",
}
_PAGES = {
    Control("the Battle page", "/battle"): ("battle act", "battle show", "melee show"),
    Control("the Bridge page", "/"): ("status", "scene choose", "orders list"),
    Control("the Chart page", "/chart"): ("route",),
    Control("the Log page", "/log"): ("history",),
    Control("the Odds page", "/odds"): ("odds exposure",),
    Control("the Rules page", "/rules"): ("rules set", "rules show", "rules monsters"),
    Control("the Story page", "/story"): ("scene list", "thread list"),
    Control("the Calendar page", "/calendar"): ("night list",),
    Control("the Port page", "/port"): ("yard show",),
    Control("the Pictures page", "/pictures"): ("picture add", "picture list"),
    Control("the roll bar"): ("answer",),
    Control("a new campaign’s first page"): ("voidsail new",),
}
CONTROLS = {
    **{words: Control(text, "/form/" + words.replace(" ", "/"), True) for words, text in _BUTTONS.items()},
    **{words: page for page, commands in _PAGES.items() for words in commands},
    # A wreck's message is about the ship that is towed, but this form starts from the tug.
    "ship tow": Control("Tow", "/form/ship/tow", True, takes_subject=False),
}


def control_for(command: Command) -> Control:
    """A command that is not listed, as when a refusal names its own, goes by its words."""
    # Help marks a setting or a value as it does a command, as in `speed_penalty`, `air.cold` or `2d6`.
    rest = Message(*command.rest)
    if not command.words or rest.startswith("."):
        return Control(f"“{(command.words + rest).replace('_', ' ')}”")
    # A command has two words at most. A third is its argument, as in `battle act serve`.
    first, second, third, *_ = *command.words.split(), "", "", ""
    if (first, second) == ("battle", "act") and third:
        return Control(f"“{third.replace('-', ' ').capitalize()}”", "/battle")
    return CONTROLS.get(f"{first} {second}".strip()) or Control(f"“{command.words.strip().capitalize()}”")
