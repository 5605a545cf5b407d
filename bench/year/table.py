"""A campaign in memory, begun by the first page's own steps, and the commands that are given to it."""

from contextlib import suppress

from voidsail.campaign.query import Prepared
from voidsail.catalogue import fitting_out, lookup
from voidsail.commands.base import apply
from voidsail.commands.request import build
from voidsail.dice.generator import new_secret
from voidsail.errors import Refusal
from voidsail.model.state import State
from voidsail.rulesets import files, mixing
from voidsail.text.durations import DAY
from voidsail.web.pages.setup import welcome
from voidsail.world.world import World

YEAR = 364 * DAY
HEROES = "Ada", "Bram", "Cass", "Dov"


class Table(welcome._Draft):
    """`watchers` are called after each command, with this table and the command's events."""

    def __init__(self, level, seed, story="best"):
        self.state = State(mixing.rulebook(files.default_preset()), new_secret(seed))
        self.level, self.seed, self.events, self.watchers, self._world = level, seed, [], [], None
        self.form = {
            "hero": HEROES,
            "hero_class": fitting_out.party_table()["usual"],
            "hero_level": [str(level)] * len(HEROES),
            "ship": ["Monarch"],
            "hull": ["tradesman"],
            "rations": ["600"],
            "purse": ["2,000 gp"],
            "story": [story],
        }
        self.fill()

    @property
    def world(self):
        if self._world is None:
            self._world = World(self.state)
        return self._world

    @property
    def ours(self):
        return self.state.ships[self.state.party]

    def give(self, step, words, /, **values):
        self.do(words, **values)

    def do(self, words, /, **values):
        request = build(lookup.entry(words), values)
        applied = apply(self.state, request.prepare(self.state) if isinstance(request, Prepared) else request)
        self.state, self._world = applied.state, None
        self.events += applied.events
        for watch in self.watchers:
            watch(self, applied.events)

    def attempt(self, words, /, **values):
        """Give a command that may be refused, and say whether it was carried out."""
        with suppress(Refusal):
            self.do(words, **values)
            return True
        return False

    def happenings(self, kind):
        """Each event of this kind so far, with its facts."""
        name = kind.name()
        return [(event, event.read(kind)) for event in self.events if event.kind == name]
