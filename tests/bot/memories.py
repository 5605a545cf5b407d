"""What a card says of the time and of the world's memory, compared with the state afterwards."""

import re

from voidsail.dice.requests import Attention
from voidsail.events.story.world import say_standing
from voidsail.text.durations import DAY, HOUR, MINUTE, say_duration
from voidsail.text.money import say_money
from voidsail.text.names import key_as_words
from voidsail.world.world import World

# Each phrase names something, and may give its new value. Otherwise the value stands beside the phrase.
_PHRASES = [
    ("fact", r"^the fact (?P<name>.*) becomes (?P<value>.*)", None),
    ("standing", r"^standing with (?P<name>.*) (stays at|rises to|falls to) (?P<value>[+−]?\d)", None),
    ("known", r"^standing with (?P<name>.*) \w+ \w+ [+−]?\d, and the players learn of it", True),
    ("known", r"^the players learn of (?P<name>.*)", True),
    ("met", r"^the players meet (?P<name>.*?)(, who lives at .*)?$", True),
    ("plan", r"^the plan (?P<name>.*) starts$", "under way"),
    ("plan", r"^the plan (?P<name>.*) is foiled$", "foiled"),
    ("delayed", r"^the plan (?P<name>.*) is delayed by (?P<value>.*)", None),
    ("news", r"^news, heard (?P<value>at once|at the next market): (?P<name>.*)", None),
    ("thread", r"^a thread opens: (?P<name>.*)", True),
    ("job", r"^a job is offered: .* to (?P<name>.*, for .*)", True),
    ("fitting", r"^(?P<name>.* gains the .*)", True),
    ("market", r"^(?P<name>.*?) has (a )?(?P<value>\w+)('s)? market", None),
    ("owner", r"^(?P<name>.*?) (has .*, and )?belongs to (?P<value>.*?)(, and |$)", None),
    ("scheduled", r"^in \d[^:]*: (?P<name>.*)", True),
    ("scene", r"then the scene (?P<name>\S+)$", True),
    ("melee", r"^a melee with (?P<name>)", True),
]
# A card need not say that the party meets whoever comes aboard, nor which scene a chase leads to.
_UNSAID = {"met", "scene"}
_SECONDS = {"day": DAY, "days": DAY, "h": HOUR, "min": MINUTE, "s": 1}


def _promised(lines):
    found = {}
    for line in lines:
        for topic, phrase, value in _PHRASES:
            if match := re.search(phrase, line):
                found[topic, match["name"]] = value or match["value"]
    return found


def _added(before, now):
    """What has joined the end of a list. A list that is at its limit has dropped its oldest to make room."""
    kept = max(count for count in range(len(before) + 1) if now[:count] == before[len(before) - count :])
    return now[kept:]


def _remembered(state, start):
    """The same, from the state. Of what only piles up, it has just what is new since `start`."""
    places = World(state).atlas.bodies
    found = {("fact", name): f"{number:,}" for name, number in state.facts.items()}
    for faction in state.factions.values():
        found["standing", faction.name] = say_standing(faction.standing)
        found["known", faction.name] = not faction.hidden
    for plan in state.plans.values():
        under_way = plan.state == "running" or plan.held_at is not None
        found["plan", plan.name] = "under way" if under_way else plan.state
        if (was := start.plans.get(plan.id, plan)).since_at != plan.since_at and was.state == plan.state:
            found["delayed", plan.name] = say_duration(plan.since_at - was.since_at)
    for place in places.values():
        owner = state.factions.get(state.members.get(place.id))
        found["owner", place.name] = owner.name if owner else "no faction"
        found["market", place.name] = "no" if place.market == "none" else place.market
    for ship in state.ships.values():
        found |= {("fitting", f"{ship.name} gains the {key_as_words(f.name)}"): True for f in ship.fittings}
    new = [
        *(("met", met.name) for met in state.met.values()),
        *(("thread", note.text) for key, note in state.notes.items() if key not in start.notes),
        *(("scheduled", plot.text) for key, plot in state.scheduled.items() if key not in start.scheduled),
        *(
            ("job", f"{places[offer.job.to].name}, for {say_money(offer.job.pay)}")
            for offer in state.job_offers
            if offer not in start.job_offers
        ),
        *([("melee", "")] if state.melee else []),
    ]
    found |= {("news", text): "at the next market" for text in _added(start.unheard_news, state.unheard_news)}
    found |= {("news", news.text): "at once" for news in _added(start.news, state.news)}
    return found | dict.fromkeys(new, True)


def _assert_time_lost(lines, lost, events):
    """Only a player character's peril cuts a delay short, and a chase takes as long as its dice say."""
    delays = [line for line in lines if re.fullmatch(r"(\d+ \w+ )+lost", line)]
    stated = sum(int(n) * _SECONDS[unit] for line in delays for n, unit in re.findall(r"(\d+) (\w+)", line))
    in_peril = any(event.attention & Attention.PERIL for event in events)
    fought = any(event.kind in ("battle-started", "melee-started") for event in events)
    assert lost >= stated or in_peril, f"the card said {lines}, but only {lost} s were lost"
    assert lost <= stated or fought or "a chase" in lines, f"the card said {lines}, but {lost} s were lost"


def assert_true(lines, start, after, events):
    """All that the card promised is so. If no time passed and nobody fell, nothing else has changed."""
    _assert_time_lost(lines, after.seconds - start.seconds, events)
    kinds = {event.kind for event in events}
    if "plan-step" in kinds:
        # A step that fell due during a delay has had effects of its own.
        return
    stated, before, now = _promised(lines), _remembered(start, start), _remembered(after, start)
    now |= {("scene", event.facts["id"]): True for event in events if event.kind == "scene-opened"}
    broken = {claim: now.get(claim) for claim, value in stated.items() if now.get(claim) != value}
    assert not broken, f"the card said {lines}, but now {broken}"
    if after.seconds == start.seconds and kinds.isdisjoint({"died", "battle-started"}):
        things = {name for _, name in before}
        changed = {
            (topic, name)
            for (topic, name), value in now.items()
            if value != before.get((topic, name)) and topic not in _UNSAID
            if name in things or topic not in ("owner", "market")
        }
        assert changed <= stated.keys(), f"the card said {lines}, but not {changed - stated.keys()}"
