"""What must hold all through a year. A `Witness` watches each command, and keeps its own record."""

from collections import defaultdict

from voidsail.events.story.scenes import SceneOpened
from voidsail.model.story.scenes import ASHORE
from voidsail.play.story import casting
from voidsail.rulesets.scenes import library
from voidsail.text.durations import DAY
from voidsail.text.names import group_name
from voidsail.world import places

# The longest that a scene's passenger may be aboard: the party calls at a market far more often.
LONGEST_PASSAGE = 90 * DAY


def worth(table):
    """The purse, less its arrears, and the cargo at what was paid for it."""
    ship = table.ours
    return ship.purse.balance - ship.purse.arrears + sum(lot.paid for lot in ship.hold)


class Witness:
    """`faults` holds a set of sentences for each kind of fault. `gains` is the gain in worth by each time."""

    def __init__(self, table):
        self.faults, self.opening, self.gains = defaultdict(set), worth(table), {}
        self.seen, self.settled, self.sequels_again = set(), set(), 0
        self.people, self.boarded, self.most_passengers = {}, {}, 0
        table.watchers.append(self.watch)

    def watch(self, table, events):
        for opened in filter(None, (event.read(SceneOpened) for event in events)):
            if opened.id in self.settled:
                self.scene_again(table, opened.id)
            self.seen.add(opened.id)
        self.settled = set(table.state.settled)
        self.count_people(table.state)
        self.count_passengers(table)
        self.gains[table.state.seconds] = worth(table) - self.opening

    def scene_again(self, table, name):
        scenes = library.all_scenes(table.state.rulebook)
        if (scene := scenes.get(name)) is None or scene.once:
            self.faults["scenes"].add(f"{name} should happen only once")
        elif scene.theme is None:
            # A sequel, such as being caught after a chase, is not drawn: it follows from a choice.
            self.sequels_again += 1
        elif unseen := [other.id for other in scenes.values() if self.could_replace(table, scene, other)]:
            self.faults["scenes"].add(f"{name} came again before {unseen[0]}")

    def could_replace(self, table, scene, other):
        if other.id in self.seen or other.theme is None:
            return False
        is_like = other.theme == scene.theme or not {other.theme, scene.theme} & {*ASHORE}
        is_here = not other.where or places.realm(table.world, table.ours.beyond) in other.where
        return is_like and is_here and not casting.why_not(table.world, table.ours, other)

    def count_people(self, state):
        """A second of one name would be numbered, as `Wick 2`."""
        for key, creature in state.creatures.items():
            is_named = creature.description or key in state.met
            if is_named and self.people.setdefault(group_name(creature.name), key) != key:
                self.faults["people"].add(f"{creature.name} was made twice")

    def count_passengers(self, table):
        """Those of the party's own jobs do not count, as it chose to take them."""
        ship, now = table.ours, table.state.seconds
        booked = {key for job in ship.jobs for key in job.aboard}
        riders = [
            rider
            for rider in table.world.crew(ship)
            if rider.role == "passenger" and rider.id not in booked and not rider.vitals.dead
        ]
        self.boarded = {rider.id: self.boarded.get(rider.id, now) for rider in riders}
        self.most_passengers = max(self.most_passengers, len(riders))
        if len(riders) >= ship.hull.max_crew - ship.hull.min_crew:
            self.faults["passengers"].add("passengers have every spare berth")
        for rider in riders:
            if now - self.boarded[rider.id] > LONGEST_PASSAGE:
                self.faults["passengers"].add(f"{rider.name} never leaves")

    def judge_story(self, state):
        """At the end of a year that the party lived through."""
        if not any(name.endswith(" ending") and value for name, value in state.facts.items()):
            self.faults["endings"].add(f"the story has not ended: {state.facts}")
        for story in state.stories.values():
            if 2 * len(met := self.seen & {*story.scenes}) < len(story.scenes):
                self.faults["halves"].add(f"only {len(met)} of the story's {len(story.scenes)} scenes came")
