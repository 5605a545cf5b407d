"""`battle show`: the map, the ships, and what can be done."""

from itertools import groupby
from typing import Any

from voidsail.text.numbers import percent, plural
from voidsail.views.battle.chart import chart
from voidsail.views.battle.map import map_lines, tone_of
from voidsail.views.page import Drawing, Heading, Page, Span, Table, Text, Words
from voidsail.views.wording.battle import OUT

View = dict[str, Any]
_STATIONS = ("pilot", "gunner", "engineer", "first-mate", "magic-officer", "cook")
# The flag by which the orders of one action differ, where one line can stand for them all.
_VARIES = {"lend-a-hand": "station", "serve": "station", "spyglass": "fact", "pivot": "face"}


def _fleet(view: View) -> Page:
    rows: list[list[Words]] = []
    notes: Page = []
    for ship in view["ships"]:
        name = Span(f"{ship['letter']} {ship['name']}", tone_of(view, ship))
        side = f" ({ship['side']})" if ship["side"] != ship["name"] else ""
        figures = ["?"] * 6
        if "hp" in ship:
            figures = [
                f"{ship['hp']}/{ship['max_hp']}",
                str(ship["ac"]),
                str(ship["threshold"]),
                str(ship["speed"]),
            ]
            figures += [f"{ship['holes']}/{ship['most_holes']}", str(ship["crew"])]
        rows.append(
            [[name, side], "" if ship["out"] == "fled" else f"{ship['hex']} {ship['facing']}", *figures]
        )
        said = [*(["out, it " + OUT[ship["out"]]] if ship["out"] else []), *ship["notes"]]
        if said:
            notes.append(Text([f"{ship['name']}: ", Span("; ".join(said) + ".", "warn")]))
        if ship["learned"]:
            learned = "; ".join(f"{fact}: {sight}" for fact, sight in ship["learned"].items())
            notes.append(Text(Span(f"Seen of {ship['name']} by spyglass: {learned}.", "dim")))
    columns = ("In order", "At", "Hit points", "AC", "Threshold", "Speed", "Holes", "Crew")
    return [Table(columns, rows, range(2, 8)), *notes]


def _gunnery(view: View) -> Page:
    rows: list[list[Words]] = []
    for one in view["attacks"]:
        reach = Span(f"{one['range'][0]}-{one['range'][1]}", "good" if one["in_range"] else "dim")
        odds = [percent(one["hit"]), percent(one["beats_threshold"])] if "hit" in one else ["?", "?"]
        weapon = f"{one['number']} {one['weapon']}" + " (split)" * one["split"]
        rows.append(
            [
                weapon,
                one["target"],
                str(one["distance"]),
                reach,
                *odds,
                Span("" if one["in_range"] else "out of range", "dim"),
            ]
        )
    columns = ("Weapon", "Target", "Hexes", "Range", "Hits", "Beats threshold", "")
    return [Text(""), Table(columns, rows, range(2, 6))] if rows else []


def _odds(attacks: list[View]) -> str:
    if "hit" not in attacks[0]:
        return plural(len(attacks), "attack")
    mean = f"mean damage {sum(one['mean_damage'] for one in attacks):.0f}"
    if len(attacks) > 1:
        hits = "/".join(dict.fromkeys(percent(one["hit"]) for one in attacks))
        return f"{len(attacks)} attacks hit {hits}; {mean}"
    hit, beats = percent(attacks[0]["hit"]), percent(attacks[0]["beats_threshold"])
    return f"hits {hit}, beats threshold {beats}; {mean}"


def _order(alike: list[View]) -> list[Words]:
    """One line for some orders of one action, with a word in capitals where they differ."""
    first, action = alike[0], alike[0]["action"]
    typed = first["line"].removeprefix("battle act ")
    about = _odds(first["attacks"]) if first["attacks"] else first["does"]
    if len({str(one["args"].get("targets")) for one in alike}) > 1:
        typed = f"{action} SHIP"
    if flag := _VARIES.get(action):
        typed = f"{typed.partition(f' --{flag}')[0]} --{flag} {flag.upper()}"
        values = (one["line"].rpartition(f"--{flag} ")[2].split()[0] for one in alike)
        about += ": " + ", ".join(dict.fromkeys(values))
    cost = Span(f" ({first['cost']})" if first["cost"] else "", "dim")
    return [Span("  " + typed + " [--temp-hp]" * (action == "serve"), "accent"), [about, cost]]


def _orders(actions: list[View]) -> list[list[Words]]:
    groups = groupby(actions, key=lambda one: one["line"] if one["attacks"] else one["action"])
    return [_order(list(alike)) for _, alike in groups]


def _to_do(view: View) -> Page:
    turn = view["turn"]
    page: Page = [Heading(f"{turn['ship']} has {turn['speed_left']} of its Speed {turn['speed']} left")]
    if view["moves"]:
        far = view["moves"][-1]
        how = f"`battle move {far['path']}` or `battle move --to {far['hex']}`"
        page.append(Text(f"A number on the map is a hex's cost. For example, {how}."))
    page += _gunnery(view)
    rows: list[list[Words]] = []
    for post in _STATIONS:
        own = [one for one in view["actions"] if one["station"] == post]
        holder = turn["stations"].get(post)
        state = (
            "has acted" if post in turn["acted"] else "" if own else "nothing to do" if holder else "nobody"
        )
        rows += [
            [
                Span(post.replace("-", " ").capitalize(), "strong"),
                Span(": ".join(filter(None, (holder, state))), "dim"),
            ]
        ]
        rows += _orders(own)
    return [*page, Heading("battle act ..."), Table((), rows)]


def page(view: View) -> Page:
    blocks: Page = [
        Heading(view["summary"]),
        Drawing([*map_lines(view), ""], lambda: chart(view)),
        *_fleet(view),
    ]
    if view["over"]:
        return [*blocks, Text(Span("`battle end` puts the battle away, and voyages go on.", "dim"))]
    if view["turn"] and "speed" in view["turn"]:
        blocks += _to_do(view)
    return [
        *blocks,
        Text(
            Span(
                "`battle next` goes on to the next turn; `battle auto --turn` has the captain play this one.",
                "dim",
            )
        ),
    ]
