"""What a player may do with abilities: only their own, and only at what players can see."""

from msgspec.structs import replace

from voidsail.battle.abilities import sight
from voidsail.battle.fight import Fight
from voidsail.commands.abilities.edit import AddAbility, RemoveAbility
from voidsail.commands.abilities.finding import ability_named
from voidsail.commands.abilities.use import UseAbility, battle_under_way
from voidsail.commands.request import Request
from voidsail.errors import Refusal
from voidsail.model.creature import Creature
from voidsail.model.state import State
from voidsail.text.ids import write_id
from voidsail.text.names import Label, find, short_list, slug
from voidsail.world.world import World

AbilityRequest = AddAbility | RemoveAbility | UseAbility


def _seen_by_id(world: World, fight: Fight | None, player: Creature, request: UseAbility) -> UseAbility:
    """The request with each name looked up among what the player can see."""
    visible = sight.visible_targets(world, fight, player)
    labels = {target.id: Label(target.thing(world).name, target.id) for target in visible}
    keys = [find(text, labels.values(), "target in sight called").id for text in request.targets]
    request = replace(request, targets=tuple(map(write_id, keys)))
    if request.weapon is None:
        return request
    if len(set(keys)) != 1:
        raise Refusal("name the one ship whose weapon it is")
    known = (target.weapon for target in visible if target.id == keys[0])
    names = [world.ships[keys[0]].weapons[index].name for index in known if index is not None]
    if slug(str(request.weapon)) not in names:
        raise Refusal(
            f"you know of no such weapon on {labels[keys[0]].name}; a spyglass shows a ship's weapons"
        )
    return replace(request, weapon=slug(str(request.weapon)))


def _admit_use(world: World, player: Creature, request: UseAbility) -> tuple[Request, str]:
    world = world.copy()
    fight = battle_under_way(world)
    use = (request := _seen_by_id(world, fight, player, request)).planned(world, fight)
    ids = tuple(write_id(target.id) for target in use.targets)
    admitted = replace(request, name=use.ability.name, targets=ids)
    targets = short_list((target.words(world) for target in use.targets), 10)
    return admitted, f"Use {use.ability.name} on {targets}" if targets else f"Use {use.ability.name}"


def admit(world: World, player: Creature, request: AbilityRequest) -> tuple[Request, str]:
    """The request as it will be run, and in words. It must already name the player's own character."""
    if isinstance(request, UseAbility):
        return _admit_use(world, player, request)
    request.check(world)
    if isinstance(request, RemoveAbility):
        return request, f"Forget the ability {ability_named(world, player, request.name).name}"
    ability = request.ability()
    return request, f"Have the ability {ability.name}: {ability.summary}"


def use_needs_approval(state: State, request: UseAbility) -> bool:
    fight = battle_under_way(world := World(state))
    return sight.needs_consent(world, fight, request.planned(world, fight))
