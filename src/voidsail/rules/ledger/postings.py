"""The jobs that a market posts in a week."""

from collections.abc import Mapping

from voidsail.dice.table import keyed_total
from voidsail.model.ledger import Job, Market
from voidsail.model.values.rulebook import Rules
from voidsail.rules.ledger.prices import shuffle_key
from voidsail.text.money import GOLD, TON

# No two of these are mistaken for each other when they are read aloud or typed.
_LETTERS = "abcdefghjkmnpqrstuvwxyz"
# A job that is like another is rolled again. House rules may leave too few kinds, and then it is not posted.
_TRIES = 20


def job_id(secret: str, key: str) -> str:
    """A job's id. It tells nothing of how many places or jobs there are."""
    number, letters = divmod(shuffle_key(secret, f"code:{key}"), len(_LETTERS) ** 2)
    return _LETTERS[letters // len(_LETTERS)] + _LETTERS[letters % len(_LETTERS)] + f"{number % 100:02}"


def _rolled(code: str, key: str, days_to: Mapping[int, int], secret: str, rules: Rules) -> Job:
    """The job `code`, of freight or passengers. The same `key` and campaign `secret` always give the same."""
    rule, to = rules.market.jobs, min(days_to, key=lambda place: shuffle_key(secret, f"{key}:{place}"))
    freight = keyed_total(secret, f"{key}:kind", "1d2") == 1
    count = max(1, keyed_total(secret, f"{key}:size", rule.tons if freight else rule.passengers))
    pay = count * days_to[to] * GOLD * (rule.ton_gp if freight else rule.passenger_gp)
    return Job(code, to, pay, days_to[to], TON * count * freight, count * (not freight))


def jobs_posted(
    market: Market, week: int, days_to: Mapping[int, int], secret: str, rules: Rules
) -> list[Job]:
    """A market's jobs for one week, no two alike.

    `days_to` holds the days' cruise to each place that a job can go to.
    """
    rule, jobs = rules.market.jobs, dict[tuple[int, int, int], Job]()
    for number in range(rule.posted.get(market.size, 0) if days_to and market.size != "none" else 0):
        key = code = f"job:{market.id}:{week}:{number}"
        for _ in range(_TRIES):
            job = _rolled(job_id(secret, code), key, days_to, secret, rules)
            if jobs.setdefault((job.to, job.tenths, job.passengers), job) is job:
                break
            key += ":again"
    return list(jobs.values())


def patrons_pay(tons: int, days: int, rules: Rules) -> int:
    """What a patron pays at tier 1."""
    return tons * days * GOLD * rules.market.jobs.ton_gp * rules.market.patrons.pay_times
