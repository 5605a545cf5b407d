"""Who sits at the helm, and for how long. The clock and the route planner both go by these."""

from voidsail.model.base import earliest
from voidsail.model.creature import Duty
from voidsail.model.rules.helm import HelmRules
from voidsail.model.units import HOUR

# The pilots who could serve, in the bill's order.
Bill = dict[int, Duty]


def time_on(duty: Duty, rules: HelmRules, now: int) -> int:
    """Seconds at a helm since it was last rested."""
    if rules.watch is None or duty.left_at is None or now - duty.left_at >= rules.watch.off:
        return 0
    return duty.seconds


def served(duty: Duty, rules: HelmRules, start: int, seconds: int) -> Duty:
    if rules.watch is None:
        return duty
    stretch = duty.stretch if duty.left_at == start else 0
    return Duty(time_on(duty, rules, start) + seconds, stretch + seconds, start + seconds)


def able(duty: Duty, now: int) -> bool:
    return duty.fit_at is None or duty.fit_at <= now


def overtime(duty: Duty, rules: HelmRules, now: int) -> int:
    """Seconds past the end of its watch; negative while it has hours left."""
    return time_on(duty, rules, now) - rules.watch.on if rules.watch else -1


def fit(duty: Duty, rules: HelmRules, now: int) -> bool:
    return able(duty, now) and overtime(duty, rules, now) < 0


def fit_again(duty: Duty, rules: HelmRules, now: int) -> int:
    spent = rules.watch is not None and duty.left_at is not None and overtime(duty, rules, now) >= 0
    rested = duty.left_at + rules.watch.off if spent and rules.watch and duty.left_at is not None else now
    return max(rested, now if duty.fit_at is None else duty.fit_at)


def seat(bill: Bill, pilot: int | None, push: bool, rules: HelmRules, now: int) -> int | None:
    """The pilot stays while fit. Then comes the next who is fit or, if pushing, whoever is able."""
    order = list(bill)
    if pilot is not None and pilot in bill:
        order = order[order.index(pilot) :] + order[: order.index(pilot)]
    for candidate in order:
        if fit(bill[candidate], rules, now):
            return candidate
    return next((one for one in order if able(bill[one], now)), None) if push and rules.push else None


def next_change(bill: Bill, pilot: int | None, working: bool, rules: HelmRules, now: int) -> int | None:
    """When the seat may next change hands, or its pilot has to save."""
    times: list[int | None] = []
    over = overtime(bill[pilot], rules, now) if pilot is not None else 0
    if over >= 0:
        for other, duty in bill.items():
            if other != pilot or not working:
                times += [duty.fit_at, fit_again(duty, rules, now)]
    if pilot is not None and working and rules.watch:
        duty = bill[pilot]
        if over < 0:
            times.append(now - over)
        elif rules.push:
            times.append(now + rules.push.every - over % rules.push.every)
        if rules.collapse:
            times.append(now + max(1, rules.collapse.after - (duty.stretch if duty.left_at == now else 0)))
    return earliest(*(time for time in times if time is not None and time > now))


def push_dc(duty: Duty, rules: HelmRules, now: int) -> int | None:
    """The DC of the save that a pilot who has just served owes at this second, if any."""
    over = overtime(duty, rules, now)
    return rules.push.dc + over // HOUR if rules.push and over > 0 and over % rules.push.every == 0 else None


def collapsed(duty: Duty, rules: HelmRules, now: int) -> Duty | None:
    """The duty of a pilot who has just served, if they pass out now."""
    if rules.collapse and duty.stretch >= rules.collapse.after:
        return Duty(fit_at=now + rules.collapse.sleep)
    return None


class Watches:
    """The watches to come, supposing that no pilot is lost. With no bill, the helm needs no pilot."""

    def __init__(self, bill: Bill, pilot: int | None, push: bool, rules: HelmRules, now: int) -> None:
        self.bill = dict(bill)
        self.pilot = pilot
        self.push = push
        self.rules = rules
        self.now = now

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
            duty = served(self.bill[self.pilot], self.rules, self.now, seconds)
            self.bill[self.pilot] = collapsed(duty, self.rules, self.now + seconds) or duty
        self.now += seconds

    def sail(self, seconds: int) -> list[tuple[int, int]]:
        """Spend this long at the helm, giving the start and length of each stretch."""
        stretches = []
        while seconds:
            length = min(seconds, self.stretch() or seconds)
            stretches.append((self.now, length))
            self.serve(length)
            seconds -= length
        return stretches

    def stay(self, seconds: int) -> None:
        end = self.now + seconds
        while self.now < end:
            self.pilot = seat(self.bill, self.pilot, False, self.rules, self.now)
            self.now = min(end, next_change(self.bill, self.pilot, False, self.rules, self.now) or end)
