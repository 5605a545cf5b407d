"""A crew as rows, in which a numbered group is one row."""

from collections import Counter
from collections.abc import Iterable

from voidsail.model.creature import Creature
from voidsail.play.crew import creatures
from voidsail.rules.creature import vitals
from voidsail.text.ids import write_ids
from voidsail.text.names import group_name
from voidsail.views.documents import Document
from voidsail.views.status.conditions import conditions
from voidsail.views.status.creatures import creature_status, with_exhaustion
from voidsail.views.status.shapes import CreatureStatus
from voidsail.world.world import World

# A row's title, and who is in it.
Group = tuple[str, list[Creature]]


class Tag(Document, kw_only=True):
    """Something that is so of `count` members of a group."""

    tone: str
    text: str
    count: int


class Row(Document, kw_only=True):
    """One creature, or the `first` of a group. `hp` has each member's, and `max_hp` is their sum."""

    title: str
    first: CreatureStatus
    ids: list[int]
    hp: list[int]
    max_hp: int
    tags: list[Tag]

    @property
    def everyone(self) -> str:
        return write_ids(self.ids)


def grouped(crew: Iterable[Creature], opened: str | None = None) -> list[Group]:
    """Player characters first. A numbered group stays together, unless it is the one opened."""
    groups: dict[str, list[Creature]] = {}
    for creature in sorted(crew, key=lambda creature: not creature.pc):
        name = group_name(creature.name)
        groups.setdefault(
            creature.name if creature.pc or name in (creature.name, opened) else f"{name} *", []
        ).append(creature)
    return [
        (name.removesuffix(" *") if len(same) > 1 else same[0].name, same) for name, same in groups.items()
    ]


def _tags(world: World, group: list[Creature]) -> list[Tag]:
    def ailments(c: Creature) -> list[str]:
        held = with_exhaustion(world, c, conditions(world, c, creatures.surroundings(world, c)))
        return [condition.name for condition in held if condition.name != c.vitals.state]

    listed = (
        ("plain", [c.role for c in group if c.role != "crew"]),
        ("secret", ["in hiding" for c in group if c.hidden]),
        ("bad", [c.vitals.state for c in group if c.vitals.state != "conscious"]),
        ("bad", [c.where for c in group if c.where not in ("aboard", "ashore", "space")]),
        ("warn", [name for c in group for name in ailments(c)]),
        ("secret", [effect.name for c in group for effect in c.effects if effect.name != c.vitals.state]),
    )
    return [
        Tag(tone=tone, text=text, count=count)
        for tone, texts in listed
        for text, count in sorted(Counter(texts).items())
    ]


def rows(world: World, groups: Iterable[Group]) -> list[Row]:
    return [
        Row(
            title=title,
            first=creature_status(world, group[0]),
            ids=[c.id for c in group],
            hp=[c.vitals.hp for c in group],
            max_hp=sum(vitals.max_hp(c.vitals, c.present_traits, world.rules) for c in group),
            tags=_tags(world, group) if len(group) > 1 else [],
        )
        for title, group in groups
    ]
