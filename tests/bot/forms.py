"""What the bot types into the forms of the Commands page, which have no button of their own elsewhere."""

from tests.bot.campaigns import SECRET
from voidsail.rulesets.scenes.library import all_scenes
from voidsail.text.ids import write_id


class Things:
    """Picks things of the campaign at random. If there is none, the form is refused, and the bot moves on."""

    def __init__(self, world, chance):
        self.world, self.chance = world, chance

    def any(self, *choices):
        return self.chance.choice(choices)

    def _among(self, things):
        return write_id(self.any(*(thing.id for thing in things), *([] if things else [0])))

    def ship(self):
        ships = list(self.world.ships.values())
        return self._among(self.any(ships, [ship for ship in ships if self.world.of_party(ship)]))

    def creature(self, wanted=lambda creature: True):
        creatures = list(filter(wanted, self.world.creatures.values()))
        return self._among(self.any(creatures, [c for c in creatures if c.pc] or creatures))

    def place(self):
        return self._among(list(self.world.atlas.bodies.values()))

    def landfall(self):
        """Where a job goes, a city with its wonders, or anywhere."""
        jobs = [job.to for ship in self.world.ships.values() for job in ship.jobs]
        cities = [body.id for body in self.world.atlas.bodies.values() if body.market == "city"]
        return self.any(*map(write_id, (*jobs, *cities)), self.place(), self.place())

    def name(self, stem):
        return f"{stem} no. {self.world.state.last_id}{self.any(*'abcdefgh')}"

    def good(self):
        return self.any(*self.world.rules.goods)

    def faction(self):
        return self._among(list(self.world.state.factions.values()))

    def plan(self):
        return self._among(list(self.world.state.plans.values()))

    def step_effect(self):
        change = self.any("start = true", "foil = true", 'delay = "2d"')
        return self.any(
            'fact = { name = "famine", add = 1 }',
            f'standing = {{ faction = "{self.faction()}", by = {self.any(-2, 1)} }}',
            f'plan = {{ name = "{self.plan()}", {change} }}',
            f'place = {{ name = "{self.place()}", market = "{self.any("none", "city")}" }}',
            f'place = {{ name = "{self.place()}", faction = "{self.faction()}", hidden = false }}',
            f'job = {{ to = "{self.place()}", pay = "50gp", tons = 1, patron = "{self.faction()}" }}',
            f'meet = "{self.faction()}"',
            'news = "Bread is dear."',
            'thread = "Who rang the bell?"',
            f'fitting = "{self.any(*self.world.rules.fittings)}"',
        )

    def effect(self):
        usual = self.any("coin=-30gp", "hull=2d10", "rations=-2d", "morale=-3", "delay=1d", "stage=armed")
        return self.any(usual, self.step_effect())


def _felled(pick):
    """Just enough damage to leave a player character dying, and so in need of first aid."""
    heroes = [(c.id, c.vitals.hp) for c in pick.world.creatures.values() if c.pc and c.vitals.hp]
    key, hp = pick.any(*heroes or [(0, 1)])
    return {"name": write_id(key), "amount": str(hp)}


def _ship_changed(pick):
    """A voyage is seldom left alone to its end, so the party is sometimes put down at a landfall."""
    state = pick.world.state
    if state.party and not (state.battle or state.melee) and pick.any(True, False):
        return {"ship": write_id(state.party), "at": pick.landfall()}
    return {
        "ship": pick.ship(),
        **pick.any({"rations": 200}, {"name": pick.name("Gull")}, {"crystal": "20d"}),
        "faction": pick.any(None, pick.faction()),
    }


FORMS = {
    "ability add": lambda pick: {
        "who": pick.creature(),
        "name": pick.any("Knack", "Trick"),
        "reach": pick.any(5, 120, 1200),
        **pick.any(
            {"attack": 7, "damage": "2d10 force", "targets": 2, "at_will": True},
            {
                "save": "wis",
                "dc": 14,
                "condition": "stunned",
                "for": "1m",
                "targets": 3,
                "concentration": True,
            },
            {"mend": "3d6", "temp_hp": 5},
        ),
    },
    "advance": lambda pick: {"duration": "14d", "through": True},
    "body set": lambda pick: {"body": pick.place(), "faction": pick.faction()},
    "calendar make": lambda pick: {
        "name": "Tides",
        "months": pick.any("Thaw 30; Yule 1 festival", "Ebb 9; Flood 40"),
        "weekdays": "Sailday, Netday",
    },
    "arrival set": lambda pick: {"place": pick.place(), pick.any("person", "rumour"): f"A whisper {SECRET}"},
    "cargo add": lambda pick: {
        "name": pick.good(),
        "tons": pick.any(0.5, 6),
        "ship": pick.ship(),
        "note": SECRET,
    },
    "check": lambda pick: {
        "who": pick.any("@all", "@deck"),
        "save": "dex",
        "dc": 12,
        "damage": "1d6",
        "overboard": pick.any(None, True),
    },
    "checkpoint": lambda pick: {"name": pick.name("Moment")},
    "crew add": lambda pick: {
        "name": pick.name("Mage"),
        "classes": "wizard 5",
        "hp": 30,
        **pick.any({"ship": pick.ship()}, {"ship": pick.ship()}, {"at": pick.place()}),
    },
    "crew effect": lambda pick: {
        "names": pick.creature(),
        "for": "1h",
        "called": "a curse",
        "condition": pick.any("stunned", "poisoned"),
    },
    "crew hurt": _felled,
    "crew move": lambda pick: {
        "names": pick.creature(),
        "to": pick.any(pick.ship(), pick.ship(), pick.place()),
    },
    "crew revive": lambda pick: {"names": pick.creature(lambda creature: creature.vitals.dead)},
    "crew set": lambda pick: {
        "names": pick.creature(),
        **pick.any({"exhaustion": 2}, {"role": "prisoner"}, {"role": "crew"}, {"notes": SECRET}),
        "faction": pick.any(None, pick.faction()),
        "check_bonus": pick.any(None, None, 1),
    },
    "encounter stage": lambda pick: {
        "hull": pick.any("wasp", "tradesman"),
        "difficulty": pick.any("easy", "fair", "deadly"),
    },
    "expose": lambda pick: {"names": pick.creature()},
    "faction add": lambda pick: {
        "name": pick.name("House"),
        "secret": SECRET,
        "public": pick.any(None, True),
    },
    "good add": lambda pick: {"name": pick.any("Star silk", "Amber"), "gp": pick.any(5, 750)},
    "helm stop": lambda pick: {"ship": pick.ship(), "why": pick.any("stopped", "broken")},
    "job add": lambda pick: {
        "to": pick.place(),
        "pay": "90gp",
        "tons": 1,
        "passengers": pick.any(0, 2),
        "ship": pick.ship(),
    },
    "monster add": lambda pick: {"name": pick.name("Beast"), "kind": pick.any(*pick.world.rules.monsters)},
    "news": lambda pick: {"text": "The tide has turned."},
    "night start": lambda pick: {"title": SECRET},
    "note": lambda pick: {"text": f"A loose end {SECRET}", "about": pick.creature(), "open": True},
    "picture add": lambda pick: {
        "text": pick.name("Wanted"),
        "of": pick.any(None, *map(write_id, (*pick.world.creatures, *pick.world.ships))),
    },
    "plan add": lambda pick: {"name": pick.name("Plot"), "of": pick.creature(), "wait": pick.any(None, True)},
    "plan step": lambda pick: {
        "plan": pick.plan(),
        "text": f"A move {SECRET}",
        "after": pick.any("1h", "3d"),
        "news": pick.any(None, "There is talk on the quays."),
        "effect": pick.step_effect(),
    },
    "puncture": lambda pick: {"name": pick.creature()},
    "purse add": lambda pick: {"amount": "2d6*100gp", "ship": pick.ship(), "why": SECRET, "secret": True},
    "purse goal": lambda pick: {
        "text": pick.any("a parrot", "the ember cat"),
        "amount": "900gp",
        "ship": pick.ship(),
    },
    "purse open": lambda pick: {"amount": "500gp", "ship": pick.ship()},
    "purse share": lambda pick: {"amount": "100gp", "ship": pick.ship()},
    "purse spend": lambda pick: {"amount": "400gp", "ship": pick.ship(), "on_credit": pick.any(None, True)},
    "rest": lambda pick: {},
    "sail": lambda pick: {"to": pick.landfall(), "through": True},
    "scene draw": lambda pick: {"id": pick.any("envoy", pick.any(*all_scenes(pick.world.state.rulebook)))},
    "scene rule": lambda pick: {"text": "They try something else", "effect": pick.effect()},
    "scene write": lambda pick: {
        "title": pick.name("Omen"),
        "read": "A bell tolls.",
        "secret": SECRET,
        "theme": pick.any("trader", "port"),
        "once": True,
        "play": pick.any(None, True),
        "choice": [
            f'label="Answer it", success.effects=[{{ {pick.step_effect()} }}]',
            'label="Share the bread", when=[{ fact="famine", at_least=1 }]',
            "label=Wait",
        ],
    },
    "schedule": lambda pick: {
        "text": f"A plot {SECRET}",
        "in": pick.any("1h", "3d"),
        "pay": pick.any(None, "40gp"),
    },
    "ship add": lambda pick: {"name": pick.name("Heron"), "hull": "wasp", "near": pick.ship(), "rations": 10},
    "ship breach": lambda pick: {"ship": pick.ship()},
    "ship hurt": lambda pick: {"ship": pick.ship(), "amount": pick.any("4d10", "60", "900")},
    "ship remove": lambda pick: {"ship": pick.ship(), "with_crew": True},
    "ship repair": lambda pick: {"ship": pick.ship()},
    "ship set": _ship_changed,
    "villain add": lambda pick: {
        "name": pick.name("Villain"),
        "hull": "wasp",
        "new_faction": pick.name("Cabal"),
    },
}
