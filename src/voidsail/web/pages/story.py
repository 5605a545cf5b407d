"""Plans, factions, people, facts, threads and scenes."""

from voidsail.play.story.telling import loose_parts
from voidsail.rulesets.scenes import library
from voidsail.views.offers import story
from voidsail.views.offers.screen import thread_closings
from voidsail.views.story.factions import factions_status
from voidsail.views.story.people import people_of, person_status
from voidsail.views.story.plans import plan_status
from voidsail.views.story.stories import stories_status, why_waiting
from voidsail.views.story.told import news_heard
from voidsail.web.pages import Given, screen
from voidsail.web.pages.shortlist import shortlist, threads_listed
from voidsail.web.visit import Visit

_STATE_ORDER = ("running", "waiting", "done", "foiled")
_SCENES_SHOWN = 30
_PEOPLE_SHOWN = 20


def show(visit: Visit, given: Given) -> str:
    world = visit.world
    plans = [plan_status(world, plan) for plan in world.state.plans.values()]
    people = shortlist(given, "people", people_of(world)[::-1], _PEOPLE_SHOWN)
    shown, threads = [person_status(world, person) for person in people.shown], threads_listed(given, world)
    book = world.state.rulebook
    own = library.house_scenes(book)
    shipped = [scene for name, scene in library.all_scenes(book).items() if name not in own]
    # The game master's own come first, the latest at the top; a story's read best as they were written.
    told = {name: own[name] for tale in world.state.stories.values() for name in tale.scenes if name in own}
    latest = [*(scene for name, scene in reversed(own.items()) if name not in told), *told.values()]
    stories, loose = stories_status(world), loose_parts(world, own)
    return screen(
        visit,
        "world/story",
        story.for_plans(world),
        story.for_factions(world),
        story.for_facts(world),
        story.for_people(person for person in shown if not person.met),
        story.for_scenes(visit.world, latest[:_SCENES_SHOWN]),
        story.for_stories(stories),
        thread_closings(threads.shown),
        stories=stories,
        has_own_story=bool(loose.scenes or loose.plans),
        plans=sorted(plans, key=lambda plan: _STATE_ORDER.index(plan.state)),
        factions=factions_status(world),
        facts=sorted(world.state.facts),
        people=shown,
        more_people=people,
        threads=threads,
        heard=news_heard(world),
        unheard=world.state.unheard_news,
        own_scenes=[(scene, why_waiting(world, scene)) for scene in latest[:_SCENES_SHOWN]],
        other_scenes=[*latest[_SCENES_SHOWN:], *shipped],
    )
