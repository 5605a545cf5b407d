"""Who sits at the helm, and for how long. The clock and the route planner both go by these."""

from voidsail.model.base import earliest
from voidsail.model.creature import HelmTime
from voidsail.model.values.helm import HelmRules
from voidsail.text.durations import HOUR

# The watch bill: each pilot who could serve, by id and in order of turn, with their time at the helm.
Bill = dict[int, HelmTime]


def time_on(hours: HelmTime, rules: HelmRules, now: int) -> int:
    """A pilot's seconds at a helm since their last full rest."""
    if rules.watch is None or hours.left_at is None or now - hours.left_at >= rules.watch.off:
        return 0
    return hours.seconds


def served(hours: HelmTime, rules: HelmRules, start: int, seconds: int) -> HelmTime:
    if rules.watch is None:
        return hours
    stretch = hours.stretch if hours.left_at == start else 0
    return HelmTime(time_on(hours, rules, start) + seconds, stretch + seconds, start + seconds)


def has_recovered(hours: HelmTime, now: int) -> bool:
    return hours.fit_at is None or hours.fit_at <= now


def overtime(hours: HelmTime, rules: HelmRules, now: int) -> int:
    """Seconds past the end of its watch; negative while it has hours left."""
    return time_on(hours, rules, now) - rules.watch.on if rules.watch else -1


def can_take_watch(hours: HelmTime, rules: HelmRules, now: int) -> bool:
    return has_recovered(hours, now) and overtime(hours, rules, now) < 0


def can_take_watch_at(hours: HelmTime, rules: HelmRules, now: int) -> int:
    rested = now
    if rules.watch and hours.left_at is not None and overtime(hours, rules, now) >= 0:
        rested = hours.left_at + rules.watch.off
    return max(rested, now if hours.fit_at is None else hours.fit_at)


def seat(bill: Bill, pilot: int | None, push: bool, rules: HelmRules, now: int) -> int | None:
    """Who takes the helm: the pilot while fit, or else the next who is, or if pushing anyone who is able."""
    order = list(bill)
    if pilot is not None and pilot in bill:
        if can_take_watch(bill[pilot], rules, now):
            return pilot
        order = order[order.index(pilot) :] + order[: order.index(pilot)]
    for candidate in order:
        if can_take_watch(bill[candidate], rules, now):
            return candidate
    return (
        next((key for key in order if has_recovered(bill[key], now)), None) if push and rules.push else None
    )


def next_change(bill: Bill, pilot: int | None, working: bool, rules: HelmRules, now: int) -> int | None:
    """When the seat may next change hands, or its pilot has to save. `working` is whether the ship sails."""
    times: list[int | None] = []
    over = overtime(bill[pilot], rules, now) if pilot is not None else 0
    if over >= 0:
        for other, hours in bill.items():
            if other != pilot or not working:
                times += [hours.fit_at, can_take_watch_at(hours, rules, now)]
    if pilot is not None and working and rules.watch:
        hours = bill[pilot]
        if over < 0:
            times.append(now - over)
        elif rules.push:
            times.append(now + rules.push.every - over % rules.push.every)
        if rules.collapse:
            times.append(now + max(1, rules.collapse.after - (hours.stretch if hours.left_at == now else 0)))
    return earliest(*(time for time in times if time is not None and time > now))


def push_dc(hours: HelmTime, rules: HelmRules, now: int) -> int | None:
    """The DC of the save that a pilot who has just served owes at this second, if any."""
    over = overtime(hours, rules, now)
    return rules.push.dc + over // HOUR if rules.push and over > 0 and over % rules.push.every == 0 else None


def collapsed(hours: HelmTime, rules: HelmRules, now: int) -> HelmTime | None:
    """The helm time of a pilot who has just served, if they pass out now. Otherwise None."""
    if rules.collapse and hours.stretch >= rules.collapse.after:
        return HelmTime(fit_at=now + rules.collapse.sleep)
    return None


class Watches:
    """The watches to come, supposing that no pilot is lost. With no bill, the helm needs no pilot."""

    def __init__(self, bill: Bill, pilot: int | None, push: bool, rules: HelmRules, now: int) -> None:
        self.bill = dict(bill)
        self.pilot = pilot
        self.push = push
        self.rules = rules
        self.now = now

    def fork(self) -> "Watches":
        return Watches(self.bill, self.pilot, self.push, self.rules, self.now)

    def stretch(self) -> int | None:
        """Wait for a pilot, and say how long the helm is then sure to be manned; None is for ever."""
        while self.bill:
            self.pilot = seat(self.bill, self.pilot, self.push, self.rules, self.now)
            change = next_change(self.bill, self.pilot, True, self.rules, self.now)
            if self.pilot is not None:
                return None if change is None else change - self.now
            assert change is not None
            self.now = change
        return None

    def serve(self, seconds: int) -> None:
        """Sail for no more than the present stretch."""
        if self.bill and self.pilot is not None:
            hours = served(self.bill[self.pilot], self.rules, self.now, seconds)
            self.bill[self.pilot] = collapsed(hours, self.rules, self.now + seconds) or hours
        self.now += seconds

    def sail(self, seconds: int) -> list[tuple[int, int]]:
        """Spend this long at the helm, and return the start and length of each stretch."""
        stretches = []
        while seconds:
            length = min(seconds, self.stretch() or seconds)
            stretches.append((self.now, length))
            self.serve(length)
            seconds -= length
        return stretches

    def stay(self, seconds: int) -> None:
        """Lie still for this long, while the pilots rest."""
        end = self.now + seconds
        while self.now < end:
            self.pilot = seat(self.bill, self.pilot, False, self.rules, self.now)
            self.now = min(end, next_change(self.bill, self.pilot, False, self.rules, self.now) or end)


class ConvoyWatches(Watches):
    """The watches of several ships, which sail only while every helm is manned."""

    def __init__(self, parts: list[Watches], now: int) -> None:
        self.parts, self.now = parts, now

    def fork(self) -> "ConvoyWatches":
        return ConvoyWatches([part.fork() for part in self.parts], self.now)

    def stretch(self) -> int | None:
        while True:
            for part in self.parts:
                part.pilot = seat(part.bill, part.pilot, part.push, part.rules, self.now)
            manned = all(part.pilot is not None for part in self.parts)
            changes = (
                next_change(part.bill, part.pilot, manned, part.rules, self.now) for part in self.parts
            )
            change = earliest(*changes)
            if manned:
                return None if change is None else change - self.now
            assert change is not None
            self.now = change

    def serve(self, seconds: int) -> None:
        for part in self.parts:
            part.now = self.now
            part.serve(seconds)
        self.now += seconds

    def stay(self, seconds: int) -> None:
        for part in self.parts:
            part.now = self.now
            part.stay(seconds)
        self.now += seconds
