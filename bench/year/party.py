"""A sensible party: it trades, takes the jobs that lie on its way, explores, and plays every scene."""

from random import Random

from bench.trade import best_load
from bench.year.table import YEAR
from voidsail.catalogue import fitting_out
from voidsail.model.ship import PORTIONS
from voidsail.model.story.scenes import decode_scene
from voidsail.play.ledger import jobs, markets, stores, trading
from voidsail.play.places import patrons
from voidsail.play.story import factions
from voidsail.play.story.deck import ashore
from voidsail.text.durations import DAY
from voidsail.text.ids import write_id
from voidsail.text.money import GOLD, TON

DAYS_OF_FOOD = 30
# The most days of plain cruising that the party sets out on, if it has the choice.
FARTHEST = 15
# The chance, at each market, of lying there for a fortnight, and of sailing on to somewhere new.
RESTS, EXPLORES = 0.06, 0.25
DUTIES = "mend", "lookout", "navigate", "hearten"
MOST_STEPS = 5_000


class Party:
    """`lost` says what ended the party's year early, if anything did."""

    def __init__(self, table):
        self.table, self.chance, self.lost = table, Random(table.seed), ""
        self.sights, self.steps = set(), 0
        for name, duty in zip(table.form["hero"], DUTIES, strict=True):
            table.do("duty set", name=name, duty=duty)

    def play(self, until=YEAR):
        while self.table.state.seconds < until and self.settle():
            if self.table.ours.course:
                self.sail()
            else:
                self.stay()
        return self

    def settle(self):
        """Play whatever has come up, and say whether the party can go on."""
        table = self.table
        while True:
            self.steps += 1
            assert self.steps < MOST_STEPS, f"the party is stuck, after {table.events[-3:]}"
            state, crew = table.state, table.world.crew(table.ours)
            living = [member for member in crew if not member.vitals.dead]
            if state.melee:
                self.melee()
            elif state.fighting:
                table.do("battle auto")
            elif lost := self.why_lost(living):
                self.lost = lost
                return False
            elif state.battle:
                table.do("battle end")
            elif dying := [write_id(member.id) for member in living if member.vitals.state == "dying"]:
                table.do("crew stabilise", names=dying)
            elif adrift := [write_id(member.id) for member in living if not member.on_ship]:
                table.attempt("rescue", names=adrift)
                table.do("advance", duration="1h")
            elif state.local.open and state.local.open not in self.sights:
                self.sights.add(state.local.open)
                table.do("arrival reveal")
            elif state.scene:
                self.scene()
            elif not any(table.attempt("scene draw", theme=theme) for theme in self.themes()):
                return True

    def themes(self):
        return ashore.on_offer(self.table.world, self.table.ours)

    def why_lost(self, living):
        ship = self.table.ours
        if ship.wrecked or ship.captor:
            return "wrecked" if ship.wrecked else "captured"
        return "" if any(member.pc for member in living) else "killed"

    def melee(self):
        table = self.table
        if table.state.melee.turn is not None and not table.state.melee.attacked:
            table.attempt("melee attack")
        if table.state.melee:
            table.do("battle auto") if table.state.melee.resumes else table.do("melee next", to_player=True)

    def scene(self):
        self.table.do("scene reveal")
        choices = decode_scene(self.table.state.scene.text).choices
        self.table.do("scene choose", choice=self.chance.randint(1, len(choices)))

    def sail(self, **course):
        table = self.table
        if len(table.world.joined(table.ours)) > 1:
            table.do("ship part")
        if table.ours.helm.stopped == "broken":
            table.do("ship repair", helm=True, amount="0")
        if table.ours.helm.stopped:
            table.attempt("helm start")
        if not table.attempt("sail", **course):
            self.replace_the_dead()
            table.do("advance", duration="1d")

    def replace_the_dead(self):
        """A player whose character has died brings another of the same class."""
        table, form = self.table, self.table.form
        living = {member.name.split()[0] for member in table.world.crew(table.ours) if not member.vitals.dead}
        for name, kind in zip(form["hero"], form["hero_class"], strict=True):
            if name not in living:
                figures = fitting_out.ready_made(kind, table.level, table.world.rules)
                table.do("crew add", name=f"{name} of day {table.state.seconds // DAY}", pc=True, **figures)

    def wait(self, days):
        until = self.table.state.seconds + days * DAY
        while self.settle() and (left := until - self.table.state.seconds) > 0:
            self.table.do("advance", duration=f"{left}s")

    def stay(self):
        table = self.table
        if markets.market_of(table.world, table.ours):
            self.sell()
            self.refit()
            self.wait(14 if self.chance.random() < RESTS else self.chance.randint(1, 3))
            while table.ours.works and not self.lost:
                self.wait(1)
        if not self.lost:
            goal = self.next_goal()
            self.buy_food(DAYS_OF_FOOD + 6 * self.days_to(goal))
            self.load(goal)
            self.sail(to=write_id(goal))

    def sell(self):
        table = self.table
        for good in sorted({lot.name for lot in table.ours.hold if not lot.job} & {*table.world.rules.goods}):
            table.attempt("market sell", good=good)

    def refit(self):
        table = self.table
        self.replace_the_dead()
        # A town's yard charges twice what a city's does.
        in_city = markets.market_of(table.world, table.ours).size == "city"
        if table.ours.hp < table.ours.hull.hp * (0.75 if in_city else 0.5):
            table.attempt("yard repair") or table.attempt("yard repair", hp=20)
        crew = [member for member in table.world.crew(table.ours) if member.role == "crew"]
        if (short := table.ours.hull.min_crew - sum(not member.vitals.dead for member in crew)) > 0:
            table.attempt("market hire", number=short)
        self.buy_food(DAYS_OF_FOOD)

    def buy_food(self, days):
        world, ship = self.table.world, self.table.ours
        lack = (days * stores.portions_per_meal(world, ship) - ship.rations) // PORTIONS
        if (count := min(lack, ship.purse.balance // trading.rations_cost(world, PORTIONS))) > 0:
            self.table.attempt("market buy", good="rations", amount=count)

    def days_to(self, place):
        """In plain cruising. With one pilot, who must rest, a voyage takes up to three times as long."""
        world, here = self.table.world, self.table.ours.place
        return trading.cruise_between(world, here, place, world.now) // DAY if here else 0

    def work_on_offer(self):
        world, ship = self.table.world, self.table.ours
        here = markets.market_of(world, ship)
        posted = patrons.all_posted(world, here) if here else []
        return [*(offer.job for offer in jobs.open_offers(world)), *posted]

    def next_goal(self):
        """Where a job is due; a place just revealed, or at times any new one; or the best-paying market."""
        world, ship = self.table.world, self.table.ours
        if due := [job for job in ship.jobs if world.knows(job.to)]:
            return min(due, key=lambda job: job.due_at).to
        here = markets.market_of(world, ship)
        if here and (new := self.unexplored()):
            revealed = [key for key in new if key in world.state.revealed]
            if revealed or self.chance.random() < EXPLORES:
                return self.chance.choice(revealed or new)
        others = [
            market
            for market in markets.all_markets(world)
            if self.is_charted(market.seat) and market.id != markets.key_of(world, ship.place or 0)
        ]
        work = self.work_on_offer()

        def worth(there):
            days = 1 + self.days_to(there.id)
            pay = sum(job.pay for job in work if job.to == there.seat)
            return days <= FARTHEST, (pay + GOLD) / days + self.best_load(there)[0]

        return max(others, key=worth).seat

    def is_charted(self, place):
        """Whether the party knows the place, and it is in their system: another is months away."""
        return self.table.world.knows(place) and jobs.is_near(self.table.world, self.table.ours, place)

    def unexplored(self):
        """The known places that the party has not seen, and could stand on."""
        world = self.table.world
        return [
            key
            for key, body in world.atlas.bodies.items()
            if key not in world.state.local.reached and self.is_charted(key)
            if body.kind not in (*ashore._NO_GROUND, "fire") and body.gravity != "high"
            if self.days_to(key) <= FARTHEST
        ]

    def load(self, goal):
        table = self.table
        for job in sorted(self.work_on_offer(), key=lambda job: -job.pay):
            berths = table.ours.hull.max_crew - table.world.muster(table.ours).living
            is_special = (job.patron or job.text) and job.days <= FARTHEST
            if (job.to == goal or is_special) and job.passengers <= berths:
                table.attempt("job take", id=job.id)
        for good, tenths in self.best_load(markets.market_at(table.world, goal))[-1].items():
            table.attempt("market buy", good=good, amount=tenths / TON)

    def best_load(self, there):
        """The gain in a day first, and last the tons of each good that give it."""
        world, ship = self.table.world, self.table.ours
        here = markets.market_of(world, ship)
        if not here or there.size == "none" or any(factions.is_closed(world, own) for own in (here, there)):
            return 0, {}
        return best_load(world, ship, here, there)
