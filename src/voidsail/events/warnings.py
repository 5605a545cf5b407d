"""What a route or a change warns of."""

from voidsail.events.base import EventContext, WarningEvent
from voidsail.text.distances import say_miles
from voidsail.text.durations import say_duration
from voidsail.text.message import message
from voidsail.text.numbers import plural


class WarnBadAir(WarningEvent, tag="warn-bad-air"):
    quality: str

    def words(self, context: EventContext) -> str:
        return f"The air is {self.quality} already."


class WarnAir(WarningEvent, tag="warn-air"):
    quality: str
    seconds: int
    short: int

    def words(self, context: EventContext) -> str:
        after, short = say_duration(self.seconds), say_duration(self.short)
        return f"The air turns {self.quality} after {after}, {short} before arrival."


class WarnRations(WarningEvent, tag="warn-rations"):
    seconds: int
    short: int
    empty: bool = False
    enough: bool = False

    def words(self, context: EventContext) -> str:
        if self.empty:
            return f"There are no rations, and the next meal is in {say_duration(self.seconds)}."
        after = say_duration(self.seconds)
        if self.enough:
            return f"The rations run out after {after}, though nobody misses a meal before arrival."
        return f"The rations run out after {after}, {say_duration(self.short)} before arrival."


class WarnCrystal(WarningEvent, tag="warn-crystal"):
    seconds: int
    short: int

    def words(self, context: EventContext) -> str:
        after, short = say_duration(self.seconds), say_duration(self.short)
        return f"The crystal runs out after {after}, {short} before arrival."


class WarnCrew(WarningEvent, tag="warn-crew"):
    crew: int
    least: int

    def words(self, context: EventContext) -> str:
        return f"Too few crew: {self.crew} of the {self.least} needed, so Speed in battle suffers."


class WarnCrowded(WarningEvent, tag="warn-crowded"):
    crew: int
    most: int

    def words(self, context: EventContext) -> str:
        return f"{context.who} is overcrowded, with a crew of {self.crew} and room for {self.most}."


class WarnRests(WarningEvent, tag="warn-rests"):
    seconds: int
    pilots: int
    pilot: str

    def words(self, context: EventContext) -> str:
        who = f"A lone pilot ({self.pilot})" if self.pilots == 1 else "The pilots"
        return f"{who} must rest, which adds {say_duration(self.seconds)}."


class WarnStray(WarningEvent, tag="warn-stray"):
    wanted: str
    place: str

    def words(self, context: EventContext) -> str:
        return f"It will not reach {self.wanted}: with no guide, it strays in the Flow to {self.place}."


class WarnPush(WarningEvent, tag="warn-push"):
    watch: int
    every: int
    dc: int
    collapse: int | None

    def words(self, context: EventContext) -> str:
        collapse = f" After {say_duration(self.collapse or 0)} without a break they pass out."
        return (
            f"A pilot with no relief stays on past {say_duration(self.watch)}, and then saves against "
            f"exhaustion every {say_duration(self.every)} (DC {self.dc}, and 1 more each hour)."
        ) + (collapse if self.collapse else "")


class WarnNoPush(WarningEvent, tag="warn-no-push"):
    def words(self, context: EventContext) -> str:
        return "Pushing makes no difference: no pilot of this ship has to rest."


class WarnWeather(WarningEvent, tag="warn-weather"):
    def words(self, context: EventContext) -> str:
        return "Weather makes no difference under these rules."


class WarnPrimary(WarningEvent, tag="warn-primary"):
    miles: int

    def words(self, context: EventContext) -> str:
        return f"The course passes within {say_miles(self.miles)} of the primary."


class WarnAirless(WarningEvent, tag="warn-airless"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"{self.place} has no breathable air."


class WarnGravity(WarningEvent, tag="warn-gravity"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"{self.place} has high gravity."


class WarnDecks(WarningEvent, tag="warn-decks"):
    def words(self, context: EventContext) -> str:
        return "Secure the lower decks before landing."


class WarnRaft(WarningEvent, tag="warn-raft"):
    place: str

    def words(self, context: EventContext) -> str:
        return message(
            "A temporary ship breaks up in the sky of {}. Stop short with `ship hold`, and `crew move` them.",
            self.place,
        )


class WarnLeft(WarningEvent, tag="warn-left"):
    names: str

    def words(self, context: EventContext) -> str:
        return f"It would leave behind {self.names}."


class WarnClass(WarningEvent, tag="warn-class"):
    typed: str
    meant: str

    def words(self, context: EventContext) -> str:
        return (
            f"The class {self.typed} of {context.who} is not a spellcasting class; did you mean {self.meant}?"
        )


class WarnHindered(WarningEvent, tag="warn-hindered"):
    why: str

    def words(self, context: EventContext) -> str:
        return message("It cannot sail yet: {}.", self.why)


class WarnCrossed(WarningEvent, tag="warn-crossed"):
    seconds: int

    def words(self, context: EventContext) -> str:
        who = context.who
        return f"The {say_duration(self.seconds)} that {who} has crossed so far count toward this crossing."


class WarnHeat(WarningEvent, tag="warn-heat"):
    place: str

    def words(self, context: EventContext) -> str:
        return f"The heat at {self.place} wears out a crew in hours, and burns a wooden ship."


class WarnToll(WarningEvent, tag="warn-toll"):
    times: int
    dice: str
    least: int = 0

    def words(self, context: EventContext) -> str:
        limit = f" A pilot whose maximum falls to {self.least} or less can no longer serve."
        return (
            f"The helm will feed on its pilots about {plural(self.times, 'time')}, "
            f"taking {self.dice} from a hit point maximum each time.{limit if self.least else ''}"
        )


class WarnIron(WarningEvent, tag="warn-iron"):
    good: str
    needs: float
    has: float

    def words(self, context: EventContext) -> str:
        return f"The forge will need {plural(self.needs, 'ton')} of {self.good}, and the hold has {self.has}."


class WarnConsort(WarningEvent, tag="warn-consort"):
    other: str

    def words(self, context: EventContext) -> str:
        return f"{self.other} sails with it, and has too little air or food for the voyage."
