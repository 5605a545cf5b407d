"""The people whom the party has met, the news that it has heard, and the jobs that it has been offered."""

from voidsail.play.ledger import jobs
from voidsail.views.documents import Document
from voidsail.views.ledger.holdings import job_status
from voidsail.views.ledger.shapes import JobStatus
from voidsail.world.world import World


class PersonKnown(Document):
    name: str
    told: str
    date: str


class NewsItem(Document):
    text: str
    date: str
    place: str


def people_met(world: World) -> list[PersonKnown]:
    """The latest first. The order of their ids would tell who was made first."""
    met = sorted(world.state.met.values(), key=lambda person: (-person.seconds, person.name))
    return [PersonKnown(person.name, person.told, world.calendar.say_day(person.seconds)) for person in met]


def news_heard(world: World) -> list[NewsItem]:
    """The latest first."""
    news = reversed(world.state.news)
    return [NewsItem(item.text, world.calendar.say_day(item.seconds), item.place) for item in news]


def jobs_offered(world: World, *, players: bool = False) -> list[JobStatus]:
    return [job_status(world, offer.job, players=players) for offer in jobs.open_offers(world)]
