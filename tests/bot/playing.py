"""One campaign, played step by step beside its twin."""

import json
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from msgspec.structs import replace

from tests.bot import cards, giving, looking, memories
from tests.bot.campaigns import SECRET, make_twins, preset_of
from tests.bot.checks import CHECKS, Change
from tests.bot.choosing import Chooser, Step
from tests.bot.shortcuts import one_orrery, shortcuts
from tests.bot.tastes import taste_of
from tests.seated import MASTER, Seated
from tests.twins import Twins, assert_alike
from voidsail.model.story.scenes import ASHORE
from voidsail.store import history, log
from voidsail.store.state import read_state
from voidsail.views.log.events import describe, players_log, say_roll
from voidsail.views.status.scene import scene_status
from voidsail.world.world import UNSEEN, World

# Every route and handout of the twins is compared after so many steps.
_ALL_ROUTES = 200


class Failure(Exception):
    """A check has failed. The text says which, with the seed and the commands that led to it."""

    def __init__(self, cause, record, steps_passed):
        super().__init__(cause, record, steps_passed)
        self.cause, self.record, self.steps_passed = cause, record, steps_passed

    def __str__(self):
        return f"{self.cause}Save these lines, and run `python -m tests.bot --replay FILE`:\n{self.record}"


class Tally(NamedTuple):
    """How often each kind of offer was taken, and each kind of event happened."""

    taken: Counter
    events: Counter


def _events_since(seated, revision):
    with seated.table.named.transaction() as db:
        latest = log.latest(db, revisions=range(revision + 1, seated.now.revision + 1))
        return [event for _, event in latest][::-1]


def _news(state, events):
    """The time, and what players are told of these events."""
    told = (event for _, event in players_log(state, enumerate(events)))
    lines = (f"{e.seconds} {describe(e, state.calendar)} {[*map(say_roll, e.rolls)]}" for e in told)
    return {"the time": str(state.seconds), "the news": "\n".join(lines)}


class Session:
    def __init__(self, folder, seed):
        self.seed = seed
        self.twins = Twins(*make_twins(folder, seed))
        self.first, self.second = Seated(self.twins.first.path), Seated(self.twins.second.path)
        self.steps = []
        self.offers = []  # each with the seat that has it
        self.events = Counter()
        self._states = {0: self.first.now.state}  # after each step of the history
        self._card = None  # a choice, the state that it was made in, and its events so far

    def look(self, *, whole=True):
        """Gather the offers: from every page and phone if the look is `whole`, or else from a glance."""
        chance = Random(f"{self.seed} {len(self.steps)}")
        if whole:
            self.offers = looking.look(self.first, self.second, chance)
        else:
            with one_orrery(self.first):
                self.offers = looking.glance(self.first, self.second, chance, taste_of(self.seed).page)
        if len(self.steps) % _ALL_ROUTES == _ALL_ROUTES - 1:
            self.twins.assert_same()

    def take(self, step, give=giving.by_http):
        """Give the step in both campaigns, and check what came of it."""
        before = self.first.now
        self.steps.append(step)
        reworded = json.loads(json.dumps(step.values).replace(SECRET, "(another secret)"))
        reply = give(self.first, step)
        echo = give(self.second, step._replace(values=reworded), twin=True)
        if step.who != MASTER:
            assert_alike({"the reply": reply}, {"the reply": echo})
        after = self.first.now
        with self.first.table.named.transaction() as db:
            head, moved = read_state(db)[1], history.moved_since(db, before.revision)
        events, echoes = (_events_since(seated, before.revision) for seated in (self.first, self.second))
        assert_alike(_news(after.state, events), _news(self.second.now.state, echoes))
        self.events.update(event.kind for event in events)
        if (
            after.state.scene
            and after.state.scene != before.state.scene
            and after.state.scene.theme in ASHORE
        ):
            self.events[f"a {after.state.scene.theme} scene was open"] += 1
        assert self._states.setdefault(head, after.state) == after.state, "undo did not restore the campaign"
        if moved:
            self._card = None
            return
        for check in CHECKS:
            check(Change(before.state, after.state, events))
        self._check_card(step, before.state, after.state, events)

    def _check_card(self, step, before, after, events):
        """With real dice, a choice takes several steps to play out."""
        if step.command == "scene choose":
            card = scene_status(World(before), before.scene)
            choice = card.choices[step.values["choice"] - 1]
            sure = step.values.get("grant") == "success"
            self._card = replace(choice, check=None) if sure else choice, before, []
        elif step.command != "answer" and after.pending:
            # Something else has changed since the card was read.
            self._card = None
        if self._card is None:
            return
        choice, start, told = self._card
        told += events
        if after.pending is None:
            self._card = None
            checks = (event.facts["passed"] for event in told if event.kind == "checked")
            outcome = choice.failure if choice.check and not (choice.by and next(checks)) else choice.success
            cards.assert_true(outcome.stakes, start, told)
            memories.assert_true(outcome.stakes, start, after, told)
            self.events["a card was checked"] += 1

    def record(self):
        """The seed and the commands, as `replay` reads them."""
        head = json.dumps({"seed": self.seed, "preset": preset_of(self.seed)})
        return "\n".join([head, *(json.dumps(step, ensure_ascii=False) for step in self.steps)]) + "\n"


def _stowaways_roll_apart():
    """Unseen rolls share their dice, so a stowaway's would change the luck of offstage ships."""
    make = World.roller

    def roller(world, subject=None, *also, **options):
        made = make(world, subject, *also, **options)
        if getattr(subject, "hidden", False) and made.stream == UNSEEN:
            made.stream = "stowaway"
        return made

    return patch.object(World, "roller", roller)


@contextmanager
def checked_session(seed):
    # A file in memory spares each command its wait for the disk.
    memory = Path("/dev/shm")
    with TemporaryDirectory(dir=memory if memory.is_dir() else None) as folder:
        try:
            session = Session(Path(folder), seed)
        except Exception:
            where = f"seed {seed} ({preset_of(seed)}) could not be set up"
            raise Failure(f"{where}\n{traceback.format_exc()}", json.dumps({"seed": seed}), 0) from None
        try:
            with patch("voidsail.views.log.events.STRICT", True), shortcuts(), _stowaways_roll_apart():
                yield session
        except Exception:
            where = f"seed {seed} ({preset_of(seed)}) failed at step {len(session.steps)}"
            passed = max(0, len(session.steps) - 1)
            raise Failure(f"{where}\n{traceback.format_exc()}", session.record(), passed) from None


def play(seed, steps, every=1):
    """Play a campaign. Everything is drawn after `every` so many steps, with a glance after the others."""
    chooser = Chooser(Random(seed), taste_of(seed).commands)
    with checked_session(seed) as session:
        session.look(whole=every == 1)
        for number in range(1, steps + 1):
            whole = number % every == 0
            step = chooser.choose(session.first.now.state, session.offers)
            session.take(step, giving.by_http if whole else giving.directly)
            session.look(whole=whole)
    return Tally(chooser.taken, session.events)


def replay(record, every=1):
    """Give the commands of a failure's record again. Everything is drawn after the last, at least."""
    head, *lines = (json.loads(line) for line in record.splitlines() if line.strip())
    with checked_session(head["seed"]) as session:
        for number, line in enumerate(lines, 1):
            whole = number % every == 0 or number == len(lines)
            session.take(Step(*line), giving.by_http if whole else giving.directly)
            session.look(whole=whole)
