"""`battle show`: the map, the ships, and what can be done."""

from itertools import groupby

from voidsail.events.battle.fight import OUT
from voidsail.text.message import message, on_page
from voidsail.text.numbers import percent, plural
from voidsail.views.battle import choices
from voidsail.views.battle.map import map_lines, tone_of
from voidsail.views.battle.shapes import ActionStatus, BattleView, Chances, KnownCombatant, OwnTurn
from voidsail.views.page import Drawing, Heading, Page, Span, Table, Text, Words

_STATIONS = ("pilot", "gunner", "engineer", "first-mate", "magic-officer", "cook")


def _fleet(view: BattleView) -> Page:
    rows: list[list[Words]] = []
    notes: Page = []
    for ship in view.ships:
        name = Span(f"{ship.letter} {ship.name}", tone_of(ship))
        side = f" ({ship.side})" if ship.side != ship.name else ""
        figures = ["?"] * 6
        if isinstance(ship, KnownCombatant):
            figures = [f"{ship.hp}/{ship.max_hp}", str(ship.ac), str(ship.threshold), str(ship.speed)]
            figures += ["", ""] if ship.monster else [f"{ship.holes}/{ship.most_holes}", str(ship.crew)]
        place = "" if ship.out == "fled" else ship.hex if ship.monster else f"{ship.hex} {ship.facing}"
        rows.append([[name, side], place, *figures])
        said = [*(["out, it " + OUT[ship.out]] if ship.out else []), *ship.notes]
        if said:
            notes.append(Text([f"{ship.name}: ", Span("; ".join(said) + ".", "warn")]))
        if ship.learned:
            learned = "; ".join(f"{fact}: {sight}" for fact, sight in ship.learned.items())
            notes.append(Text(Span(f"Seen of {ship.name} by spyglass: {learned}.", "dim")))
    columns = ("In order", "At", "Hit points", "AC", "Threshold", "Speed", "Holes", "Crew")
    return [Table(columns, rows, range(2, 8)), *notes]


def _gunnery(view: BattleView) -> Page:
    rows: list[list[Words]] = []
    for attack in view.attacks:
        reach = Span(f"{attack.range[0]}-{attack.range[1]}", "good" if attack.in_range else "dim")
        odds = ["?" if chance is None else percent(chance) for chance in (attack.hit, attack.beats_threshold)]
        weapon = f"{attack.number} {attack.weapon}" + (" (split)" if attack.split else "")
        warning = Span("" if attack.in_range else "out of range", "dim")
        rows.append([weapon, attack.target, str(attack.distance), reach, *odds, warning])
    columns = ("Weapon", "Target", "Hexes", "Range", "Hits", "Beats threshold", "")
    return [Text(""), Table(columns, rows, range(2, 6))] if rows else []


def _say_odds(attacks: list[Chances]) -> str:
    if attacks[0].hit is None:
        return plural(len(attacks), "attack")
    mean = f"mean damage {sum(attack.mean_damage or 0 for attack in attacks):.0f}"
    hits = "/".join(dict.fromkeys(percent(attack.hit or 0) for attack in attacks))
    if len(attacks) > 1:
        return f"{len(attacks)} attacks hit {hits}; {mean}"
    return f"hits {hits}, beats threshold {percent(attacks[0].beats_threshold or 0)}; {mean}"


def _action_row(alike: list[ActionStatus]) -> list[Words]:
    """One row for several offers of the same action, with a placeholder in capitals where they differ."""
    first, args, optional = alike[0], {}, ""
    about = _say_odds(first.attacks) if first.attacks else first.does
    for key in dict.fromkeys(key for offer in alike for key in offer.args):
        given = [offer.args.get(key) for offer in alike]
        if all(value == given[0] for value in given):
            args[key] = given[0]
        elif True in given:
            optional += f" [--{key.replace('_', '-')}]"
        elif key == "targets":
            args[key] = ["SHIP"]
        else:
            args[key] = key.upper()
            values = (value[0] if isinstance(value, list) else value for value in given if value)
            about += f" {key.upper()}: {', '.join(dict.fromkeys(values))}."
    typed = f"  {choices.as_typed(args)}{optional}"
    command = on_page(typed, first.label if len(alike) == 1 else first.title)
    return [Span(command, "accent"), [about, Span(f" ({first.cost})" if first.cost else "", "dim")]]


def _turn_options(view: BattleView, turn: OwnTurn) -> Page:
    page: Page = [Heading(f"{turn.ship} has {turn.speed_left} of its Speed {turn.speed} left")]
    if view.moves:
        far = view.moves[-1]
        how = (
            "A number on the map is a hex's cost.[[ For example, `battle move {}` or `battle move --to {}`.]]"
        )
        page.append(Text(message(how, far.path, far.hex)))
    page += _gunnery(view)
    rows: list[list[Words]] = []
    other_posts = dict.fromkeys(offer.station for offer in view.actions if offer.station not in _STATIONS)
    for post in (*(_STATIONS if turn.stations else ()), *other_posts):
        offers = [offer for offer in view.actions if offer.station == post]
        seconds = [name for name, seconded in turn.seconds.items() if seconded == post]
        holder = " or ".join(filter(None, (turn.stations.get(post), *seconds)))
        idle = "nothing to do" if holder else "nobody"
        state = "has acted" if post in turn.acted else "" if offers else idle
        who = Span(": ".join(filter(None, (holder, state))), "dim")
        rows.append([Span(post.replace("-", " ").capitalize(), "strong"), who])
        groups = groupby(offers, key=lambda offer: offer.line if offer.attacks else offer.action)
        rows += [_action_row(list(alike)) for _, alike in groups]
    return [*page, Heading(message("`battle act`")), Table((), rows)]


def drawn_map(view: BattleView, *, paper: bool = False) -> str:
    """The map as SVG. The drawing code is slow to load, and the terminal has no need of it."""
    from voidsail.views.battle.chart import chart

    return chart(view, paper=paper)


def page(view: BattleView) -> Page:
    blocks: Page = [
        Heading(view.summary),
        Drawing([*map_lines(view), ""], lambda: drawn_map(view)),
        *_fleet(view),
    ]
    if view.over:
        return [*blocks, Text(Span(message("`battle end` puts the battle away, and voyages go on."), "dim"))]
    if view.dying:
        blocks += [Text(Span(f"{patient.who} is dying. {patient.text}", "warn")) for patient in view.dying]
        hint = "`crew stabilise NAME --by HELPER` gives first aid, and `battle next` rolls the save."
        return [*blocks, Text(Span(message(hint), "dim"))]
    if isinstance(view.turn, OwnTurn):
        blocks += _turn_options(view, view.turn)
    hint = "`battle next` goes on to the next turn; `battle auto --turn` has the captain play this one."
    return [*blocks, Text(Span(message(hint), "dim"))]
