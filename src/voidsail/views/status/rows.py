"""A crew as rows, in which a numbered group is one row."""

from collections import Counter
from collections.abc import Iterable, Iterator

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
        is_alone = creature.pc or name in (creature.name, opened)
        # The star keeps the group `Deckhand` apart from a creature of just that name.
        groups.setdefault(creature.name if is_alone else f"{name} *", []).append(creature)
    return [
        (name.removesuffix(" *") if len(same) > 1 else same[0].name, same) for name, same in groups.items()
    ]


def _tags(world: World, group: list[Creature]) -> Iterator[Tag]:
    ailments, effects = [], []
    for member in group:
        held = conditions(world, member, creatures.surroundings(world, member).gravity)
        state = member.vitals.state
        ailments += [ill.name for ill in with_exhaustion(world, member, held) if ill.name != state]
        effects += [effect.name for effect in member.effects if effect.name != state]
    listed = (
        ("plain", [member.role for member in group if member.role != "crew"]),
        ("secret", ["in hiding" for member in group if member.hidden]),
        ("bad", [member.vitals.state for member in group if member.vitals.state != "conscious"]),
        ("bad", [member.where for member in group if member.where not in ("aboard", "ashore", "space")]),
        ("warn", ailments),
        ("secret", effects),
    )
    for tone, texts in listed:
        for text, count in sorted(Counter(texts).items()):
            yield Tag(tone=tone, text=text, count=count)


def rows(world: World, groups: Iterable[Group]) -> list[Row]:
    return [
        Row(
            title=title,
            first=creature_status(world, group[0]),
            ids=[member.id for member in group],
            hp=[member.vitals.hp for member in group],
            max_hp=sum(vitals.max_hp(member.vitals, member.present_traits, world.rules) for member in group),
            tags=list(_tags(world, group)) if len(group) > 1 else [],
        )
        for title, group in groups
    ]
