"""The status document, laid out to be read at a glance."""

from collections.abc import Iterable
from typing import Any

from voidsail.events.helm import STOPPAGES
from voidsail.events.ledger import say_lot
from voidsail.model.attacks import write_attacks, write_breath
from voidsail.model.traits import Attack
from voidsail.text.durations import MINUTE, say_due, say_duration
from voidsail.text.message import Message, message
from voidsail.text.money import say_money
from voidsail.text.names import group_name, key_as_words, short_list, with_counts
from voidsail.text.numbers import plural
from voidsail.views.ledger.pages import say_pay
from voidsail.views.ledger.shapes import FittingStatus, LotStatus
from voidsail.views.page import SECRET, Heading, Page, Span, Table, Text, Tone, Words, marked
from voidsail.views.status.notes import notes_page
from voidsail.views.status.shapes import AttackStatus, CreatureStatus, HelmStatus, Remedy, ShipStatus, Status

# Past this many rows, the crew who are well and are not player characters share one line.
_ROWS = 16
# A group of up to this many is listed by its numbers.
_NUMBERED = 4
_AIR: dict[str, Tone] = {"fresh": "good", "stale": "warn", "foul": "warn", "deadly": "bad", "none": "bad"}


def _say_countdown(seconds: int) -> str:
    return f"{seconds} s" if seconds < 5 * MINUTE else say_duration(seconds)


def _helm(helm: HelmStatus) -> Words:
    if not helm.running:
        return Span(f"not running: {STOPPAGES.get(helm.stopped or '', 'it is wrecked')}", "bad")
    seat: str | Span = helm.pilot or Span("pilot resting" if helm.bill and helm.watch else "no pilot", "warn")
    hours = f", {say_duration(helm.time_on)} of {say_duration(helm.watch or 0)}" if helm.time_on else ""
    crystal = "" if helm.crystal is None else f", crystal for {say_duration(helm.crystal)}"
    figures = f"{hours}; {helm.kind} helm, Speed {helm.speed}{crystal}"
    return [seat if helm.takes_pilot else "running", figures]


def _ledger_rows(ship: ShipStatus) -> list[list[Words]]:
    rows: list[list[Words]] = []
    if ship.fittings:
        rows.append(["Fittings", ", ".join(key_as_words(fitting.name) for fitting in ship.fittings)])
    if ship.purse is not None:
        payday = f"; payday in {say_duration(ship.payday_in or 0)}, {say_money(ship.wages or 0)}"
        owed = Span(f", {say_money(ship.arrears)} in arrears" if ship.arrears else "", "bad")
        morale = f"; morale {ship.morale:+}" if ship.morale else ""
        rows.append(["Purse", [say_money(ship.purse), owed, payday, morale]])
    if ship.purse is not None or ship.hold.lots:
        lots = short_list((say_lot(lot.name, lot.tons) for lot in ship.hold.lots), 12)
        used = f"{ship.hold.used:g} of {plural(ship.hold.capacity, 'ton')}"
        rows.append(["Hold", f"{used}: {lots}" if lots else used])
    noted: list[LotStatus | FittingStatus] = [*ship.hold.lots, *ship.fittings]
    rows += [["", [SECRET, f"{item.name}: {item.note}"]] for item in noted if item.note]
    rows += [
        ["Job", f"{job.id}: {job.text} to {job.to}, for {say_pay(job)}, {say_due(job.due_in or 0)}"]
        for job in ship.jobs
    ]
    return rows + [["Yard", f"{work.text}, done in {say_duration(work.ends_in)}"] for work in ship.works]


def _ship(ship: ShipStatus) -> Page:
    air, rows = ship.air, list[list[Words]]()
    if ship.bound_for:
        to_go = f"{say_duration(ship.arrives_in or 0)} to go"
        wait = Span(ship.hindrance, "warn") if ship.hindrance else to_go
        rows.append(["Course", marked(ship.secret_course, f"{ship.bound_for}: ", wait)])
    lasting = ", renewed by the air around it" if air.renewing else ""
    lasting += f" for {say_duration(air.changes_in)}" if air.changes_in else ""
    rows.append(["Helm", _helm(ship.helm)])
    cold = Span(", extreme cold" if air.cold else "", "bad")
    rows.append(["Air", [Span(air.quality, _AIR[air.quality]), lasting, cold]])
    if ship.rations is not None:
        days = "" if ship.meals_left is None else f", enough for {plural(ship.meals_left, 'day')}"
        days += f" (with a cook, each feeds {ship.ration_feeds})" if ship.ration_feeds > 1 else ""
        if ship.shares_food_with:
            days += f", sharing with {short_list(ship.shares_food_with)}"
        food = Span(plural(ship.rations, "ration") + days, "warn" if ship.meals_left == 0 else "plain")
        rows.append(["Food", food])
    hp = "a wreck" if ship.wrecked else f"{ship.hp}/{ship.max_hp} hp"
    points = Span(hp, "plain" if ship.hp == ship.max_hp else "warn")
    holes = Span(f", {plural(ship.holes, 'hole')}" if ship.holes else "", "bad")
    figures = f", AC {ship.ac}, threshold {ship.threshold}; crew {ship.crew} of {ship.complement}"
    rows.append(["Hull", [points, holes, figures]])
    if ship.weapons:
        rows.append(["Arms", ", ".join(with_counts(map(key_as_words, ship.weapons)))])
    if ship.duties:
        rows.append(["Duties", f"well done: {', '.join(ship.duties)}"])
    rows += _ledger_rows(ship)
    for remark in ship.remarks:
        rule = Span(f" ({remark.rule})" if remark.rule else "", "dim")
        rows.append(["Also", marked(remark.secret, remark.text, rule)])
    rows += [["Notes", [SECRET, ship.notes]]] if ship.notes else []
    marks = ", offstage" if ship.offstage else ", in battle" if ship.in_battle else ""
    title: list[str | Span] = [ship.name, Span(f" ({ship.hull}{marks}) ", "dim")]
    title += marked(ship.secret_whereabouts, ship.whereabouts)
    return [Heading(title), Table((), [[Span(f"  {row[0]}", "dim"), row[1]] for row in rows])]


def _where(member: CreatureStatus, ships: int) -> str:
    """A creature's place, post and role. Its ship is named only if the page lists several `ships`."""
    if member.where == "space":
        return "in space"
    if member.where == "ashore":
        return f"on {member.place}"
    spot = (f"in {member.cabin}" if member.cabin else "") if member.where == "aboard" else member.where
    role = "" if member.role == "crew" else member.role
    ship = member.ship if ships > 1 else ""
    return ", ".join(filter(None, (ship, spot or member.station, member.duty, role)))


def _troubles(member: CreatureStatus) -> list[str]:
    saves, state = member.death_saves, member.state
    if state == "dying":
        state = f"dying ({saves.successes} passed, {saves.failures} failed)"
    names = [condition.name for condition in member.condition_details]
    names += ["in hiding [secret]"] if member.hidden else []
    names += ["offstage [secret]"] if member.offstage else []
    return names if state in ("conscious", *names) else [state, *names]


def _effects(member: CreatureStatus) -> list[str]:
    return [f"{effect.name} for {say_duration(effect.ends_in)}" for effect in member.effects]


def _groups(crew: Iterable[CreatureStatus], ships: int) -> list[list[CreatureStatus]]:
    """Numbered creatures who are in the same state are one row."""
    groups: dict[tuple[object, ...], list[CreatureStatus]] = {}
    for creature in crew:
        name = creature.name if creature.pc else group_name(creature.name)
        effects = (effect.name for effect in creature.effects)
        key = (name, _where(creature, ships), *_troubles(creature), *effects)
        groups.setdefault(key, []).append(creature)
    return list(groups.values())


def _name(group: list[CreatureStatus]) -> Span:
    first = group[0]
    name = first.name
    if len(group) > 1:
        numbers = [member.name.rpartition(" ")[2] for member in group]
        name = f"{group_name(name)} " + (", ".join(numbers) if len(group) <= _NUMBERED else f"×{len(group)}")
    return Span(f"  {name}", "strong" if first.pc else "plain")


def _crew(groups: list[list[CreatureStatus]], ships: int) -> Page:
    crowded, rows, others = len(groups) > _ROWS, list[list[Words]](), 0
    for group in groups:
        first, points = group[0], sorted(creature.hp for creature in group)
        hurt = any(creature.hp < creature.max_hp for creature in group)
        if crowded and len(group) == 1 and not (first.pc or hurt or _troubles(first) or first.station):
            others += 1
            continue
        hp = f"{points[0]}" + (f"-{points[-1]}" if points[-1] > points[0] else "") + f"/{first.max_hp}"
        hp += f"+{first.temp_hp}" if first.temp_hp else ""
        effects = _effects(first)
        effects += [plural(first.ageless_days, "ageless day")] if first.ageless_days else []
        state = Span(", ".join(_troubles(first) + effects), "warn" if first.state == "conscious" else "bad")
        rows.append(
            [_name(group), Span(hp, "warn" if hurt else "plain"), Span(_where(first, ships), "dim"), state]
        )
    page: Page = [Heading("Crew"), Table((), rows, (1,))]
    return [*page, Text(f"  and {others:,} more, all well")] if others else page


def _command(remedy: Remedy) -> Message:
    """How a remedy is typed, with the colon that leads up to it."""
    words = [remedy.command]
    for key, value in remedy.arguments.items():
        names = value if isinstance(value, list) else [value]
        words += [f"--{key.replace('_', '-')}"] if value is True or key == "by" else []
        words += [] if value is True else [name if name.isalnum() else f'"{name}"' for name in names]
    return message("[[: {}]]", " ".join(words))


def _danger(groups: list[list[CreatureStatus]]) -> Page:
    """All who share their countdowns and remedies share a row, as a whole crew does when the helm stops."""
    plights: dict[tuple[Any, ...], list[list[CreatureStatus]]] = {}
    for group in groups:
        creature = min(
            group, key=lambda member: min((timer.seconds for timer in member.countdowns), default=0)
        )
        clocks = [f"{timer.what} {_say_countdown(timer.seconds)}" for timer in creature.countdowns]
        if creature.left_behind > MINUTE:
            clocks.append(f"{say_duration(creature.left_behind)} of cruising behind the ship")
        elif creature.feet_from_ship is not None:
            clocks.append(f"{creature.feet_from_ship:,} ft from the ship")
        if clocks or creature.remedies:
            ways = ((remedy.text, _command(remedy)) for remedy in creature.remedies)
            plights.setdefault((", ".join(clocks) or creature.where, *ways), []).append(group)
    rows: list[list[Words]] = []
    for (clock, *ways_out), sharing in plights.items():
        who = _name(sharing[0]) if len(sharing) == 1 else Span(f"  {sum(map(len, sharing))} of the crew")
        rows.append([who, Span(clock, "bad")])
        rows += [["", [text, Span(command, "accent")]] for text, command in ways_out]
    return [Heading("In danger"), Table((), rows)] if rows else []


def _legend(crew: Iterable[CreatureStatus]) -> Page:
    details = {condition.name: condition for creature in crew for condition in creature.condition_details}
    rows: list[list[Words]] = [
        [f"  {name}", [condition.effect, Span(f" ({condition.rule})" if condition.rule else "", "dim")]]
        for name, condition in sorted(details.items())
    ]
    return [Heading("Conditions"), Table((), rows)] if rows else []


def _title(status: Status) -> Page:
    house = f" with {plural(status.house_rules, 'house value')}" if status.house_rules else ""
    weekday = f"{status.calendar.weekday}, " if status.calendar and status.calendar.weekday else ""
    rules = Span(f"  {status.rules} rules{house}, revision {status.revision}", "dim")
    page: Page = [Heading([weekday, status.date, rules])]
    page += [Text(Span(f"Here it is {status.local}.", "dim"))] if status.local else []
    for roll in status.waiting:
        page.append(Text([Span("Waiting: ", "warn"), message("{}. Give it with `answer`.", roll.text)]))
    if status.proposals:
        count = plural(status.proposals, "proposal")
        page.append(Text(Span(message("Players have made {}: see `orders list`.", count), "warn")))
    if status.in_melee:
        page.append(Text(Span(message("A melee is on: see `melee show`."), "warn")))
    if status.in_battle:
        page.append(Text(Span(message("A battle is on: see `battle show`."), "warn")))
    return page


def status_page(status: Status, *, whole: bool) -> Page:
    """The page of `status`. `whole` is the whole campaign's, as against that of something named."""
    page, ships = _title(status), status.ships
    for ship in ships:
        page += _ship(ship)
    if whole and not ships:
        hint = "There is no ship yet. Add one[[, as in: voidsail ship add Monarch --hull tradesman]]"
        page.append(Text(message(hint)))
    offstage = {ship.name for ship in ships if ship.offstage and whole}
    crew = [creature for creature in status.creatures if creature.ship not in offstage]
    if whole:
        crew = [creature for creature in crew if not (creature.offstage and creature.place)]
    count = len(ships) - len(offstage)
    groups = _groups(crew, count)
    page += _danger(groups)
    if status.scene and whole:
        from voidsail.views.status.scene import scene_page

        page += scene_page(status.scene)
    if status.coming:
        page.append(Heading("Coming"))
        for item in status.coming:
            who = f"{item.subject}: " if item.subject and count > 1 else ""
            text = Span(f"{who}{item.text}", "warn" if item.urgent else "plain")
            page.append(Text(["  ", *marked(item.secret, text)]))
    page += notes_page("Open threads", status.threads) if whole else notes_page("Notes", status.notes)
    return page + (_crew(groups, count) if groups else []) + _legend(crew)


def _as_written(blow: AttackStatus) -> Attack:
    count = blow.count if blow.in_multiattack else 0
    return Attack(blow.name, blow.bonus, blow.damage, blow.type, count, blow.extra, blow.extra_type)


def creature_page(status: Status) -> Page:
    creature = status.creatures[0]
    speeds = (("fly", creature.fly), ("swim", creature.swim))
    places = {
        "aboard": f"aboard {creature.ship}",
        "ashore": f"ashore on {creature.place}",
        "space": "in space, by itself",
    }
    stat_block = {attack.name for attack in (*creature.attacks, creature.breath_weapon) if attack}
    abilities = (ability for ability in creature.abilities if ability.name not in stat_block)
    needs = (need for need, has in (("air", creature.breathes), ("food", creature.eats)) if has)
    casts = creature.classes or creature.caster_level > 1 or creature.station == "pilot"
    project = creature.project
    facts: dict[str, Words | None] = {
        "Where": places.get(creature.where, f"{creature.where}, off {creature.ship or creature.place}")
        + (f", in {creature.cabin}" if creature.cabin else ""),
        "Station": creature.station,
        "Duty": creature.duty,
        "Project": f"{project.work}, {say_duration(project.left)} to go" if project else None,
        "Role": None if creature.role == "crew" else creature.role,
        "Wage": f"{say_money(creature.wage)} a month" if creature.wage else None,
        "Shares": f"{say_money(creature.shares)} so far" if creature.shares else None,
        "State": ", ".join(_troubles(creature)) or "well",
        "Hit points": f"{creature.hp}/{creature.max_hp}"
        + (f", and {creature.temp_hp} temporary" if creature.temp_hp else ""),
        "Armour class": str(creature.ac),
        "Initiative": f"{creature.initiative:+}",
        "Classes": ", ".join(f"{name} {level}" for name, level in creature.classes.items()),
        "Caster level": str(creature.caster_level) if casts else "",
        "Scores": "  ".join(f"{name.title()} {score}" for name, score in creature.scores.items()),
        "Saves": ", ".join(f"{name.title()} {bonus:+}" for name, bonus in creature.saves.items()),
        "Skills": ", ".join(
            f"{key_as_words(name).capitalize()} {bonus:+}" for name, bonus in creature.skills.items()
        ),
        "Speed": ", ".join([f"{creature.speed} ft", *(f"{way} {feet} ft" for way, feet in speeds if feet)]),
        "Attacks": write_attacks(map(_as_written, creature.attacks)),
        "Breath": write_breath(creature.breath_weapon),
        "Abilities": "; ".join(f"{ability.name} ({ability.summary})" for ability in abilities),
        "Evasion": "yes" if creature.evasion else "",
        "Next d20": "with advantage" if creature.favoured else "",
        "Vulnerable to": ", ".join(creature.vulnerable),
        "Needs": " and ".join(needs) or "nothing",
        "Resists": ", ".join(creature.resist),
        "Immune to": ", ".join(creature.immune + creature.condition_immune),
        "Gear": ", ".join(creature.gear),
        "Effects": ", ".join(_effects(creature)),
        "Ageless": plural(creature.ageless_days, "day") if creature.ageless_days else "",
        "Notes": [SECRET, creature.notes] if creature.notes else None,
    }
    kind = f" ({creature.size} {creature.type}{', player character' if creature.pc else ''})"
    sheet = Table((), [[Span(f"  {label}", "dim"), text] for label, text in facts.items() if text])
    return [
        *_title(status),
        Heading([creature.name, Span(kind, "dim")]),
        sheet,
        *notes_page("Notes", status.notes),
        *_danger([[creature]]),
        *_legend([creature]),
    ]
