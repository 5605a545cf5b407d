"""The shape of `combat.*`."""

from typing import Annotated, Literal

from msgspec import Meta

from voidsail.model.values.kinds import Amount, Bonus, Count, Delay, DiceText, Factor, Period, Rule, Word

SmallCount = Annotated[int, Meta(ge=1, le=100)]
Percent = Annotated[int, Meta(ge=0, le=100)]
Weight = Annotated[float, Meta(ge=-20, le=20)]
Difficulty = Literal["easy", "fair", "deadly"]
CriticalEffect = Literal["fire", "shaken", "holed", "slowed", "weapon", "deck", "below", "shock"]
Words = Annotated[tuple[str, ...], Meta(min_length=1)]


class Round(Rule, frozen=True):
    lasts: Period


class Start(Rule, frozen=True):
    apart: SmallCount
    below: tuple[str, ...]


class Ending(Rule, frozen=True):
    hexes: SmallCount
    rounds: Annotated[int, Meta(ge=1, le=1_000)]


class AtWill(Rule, frozen=True):
    ships: SmallCount


class Threshold(Rule, frozen=True):
    harmless: tuple[Word, ...]


class Half(Rule, frozen=True):
    divide: Count


class Holes(Rule, frozen=True):
    small_tons: Amount
    small_holes: Count
    tons_per_hole: Count


class Critical(Rule, frozen=True):
    table: Annotated[tuple[CriticalEffect, ...], Meta(min_length=1, max_length=100)]
    fire: DiceText
    dc: Amount
    speed_loss: DiceText
    least_speed: Amount
    rounds: DiceText
    wound: DiceText


class Shock(Rule, frozen=True):
    least_dc: Amount
    harmless_dc: Amount
    rounds: DiceText
    days: DiceText


class Crash(Rule, frozen=True):
    damage: DiceText
    holes: Amount


class Ram(Rule, frozen=True):
    straight: SmallCount
    unskilled: Bonus
    per_hex: DiceText
    effect_die: SmallCount
    most_tons_times: Count


class Sweeper(Rule, frozen=True):
    creatures: SmallCount
    dc: Amount
    carry_die: SmallCount
    splits_into: str
    parts: SmallCount


class Engineer(Rule, frozen=True):
    holes: Count
    douse: DiceText


class Trim(Rule, frozen=True):
    speed: Annotated[int, Meta(ge=0, le=100)]


class TakeAim(Rule, frozen=True):
    bonus: Annotated[int, Meta(ge=0, le=100)]


class FirstMate(Rule, frozen=True):
    rally_hp: Count


class MagicOfficer(Rule, frozen=True):
    critical_from: Annotated[int, Meta(ge=2, le=20)]


class Cook(Rule, frozen=True):
    bonus: DiceText
    temp_hp: DiceText


class Stunt(Rule, frozen=True):
    """A stunt's costs. `speed` is the part of Speed that it moves the ship; `psychic` is a number of dice."""

    slots: SmallCount
    level: SmallCount
    ki: SmallCount
    psychic: SmallCount
    speed: Annotated[float, Meta(ge=0, le=10)] = 0.0


class Stunts(Rule, frozen=True):
    psychic_die: SmallCount
    back_off: Stunt
    barrel_roll: Stunt
    pivot: Stunt
    hard_turn: Stunt
    sprint: Stunt
    flyby: Stunt


class Board(Rule, frozen=True):
    round: Period


class Wreck(Rule, frozen=True):
    work: Period
    tons_divide: Count
    hp_divide: Count
    mr: Amount


class Sailor(Rule, frozen=True):
    ac: Amount
    hp: Count
    dex: SmallCount
    con: SmallCount
    proficient: bool
    gp: Amount


class Crew(Rule, frozen=True):
    green: Sailor
    trained: Sailor
    crack: Sailor


class Officer(Rule, frozen=True):
    class_name: str
    level: SmallCount
    hp: Count
    score: Annotated[int, Meta(ge=1, le=50)]


class Bare(Rule, frozen=True):
    quality: Literal["green", "trained", "crack"]
    shared_seats: SmallCount
    pilot: Officer


class Arms(Rule, frozen=True):
    medium: Word
    large: Word


class Armament(Arms, frozen=True):
    warship_mounts: Count


class Blow(Rule, frozen=True):
    bonus: Bonus
    damage: DiceText


class ShotRule(Rule, frozen=True):
    weapons: tuple[Word, ...]
    oil_divide: Count
    sewage_dc: Amount
    sewage_rounds: DiceText


class MonsterRule(Rule, frozen=True):
    feet_a_point: Count
    flees_percent: Percent


class MaulRule(Rule, frozen=True):
    breath_hexes: Count
    breath_creatures: Amount


class JoinRule(Rule, frozen=True):
    hexes: Annotated[int, Meta(ge=1, le=100)]


class HandsRule(Rule, frozen=True):
    green: Blow
    other: Blow
    dc: Amount


class Boarders(Rule, frozen=True):
    percent: Count


class Salvage(Rule, frozen=True):
    takes: Delay
    percent: Percent


class Stage(Rule, frozen=True):
    captain: Officer
    least_crew_percent: Percent
    qualities: Annotated[tuple[Literal["green", "trained", "crack"], ...], Meta(min_length=1)]
    deserted: tuple[str, ...]
    undead: tuple[str, ...]
    ships: Words
    forenames: Words
    surnames: Words
    motives: Words
    motives_by_theme: dict[str, Words]
    secrets: Words
    deserted_secrets: Words
    captain_ac: Annotated[int, Meta(ge=0, le=100)]
    captain_attack: Blow
    wrecks: tuple[str, ...]
    wreck_percent: Annotated[int, Meta(ge=1, le=100)]
    calling: tuple[str, ...]
    air_days: DiceText
    ration_days: DiceText
    ton_gp: DiceText
    traders: tuple[str, ...]
    laden_percent: Percent
    most_goods: Count
    monsters: dict[str, Word]
    grasping: tuple[str, ...]


class Band(Rule, frozen=True):
    """Percentages of battles that the party wins."""

    least: Percent
    aim: Annotated[int, Meta(ge=1, le=99)]
    most: Percent


class DifficultyRule(Rule, frozen=True):
    easy: Band
    fair: Band
    deadly: Band
    leeway: Factor
    least_rounds: Count
    most_rounds: Count
    least_fire_percent: Percent
    most_enemies: Annotated[int, Meta(ge=1, le=10)]
    usual_hp_percent: Annotated[int, Meta(ge=1, le=100)]
    least_hp_percent: Annotated[int, Meta(ge=1, le=100)]
    monster_hp_percent: Annotated[int, Meta(ge=1, le=100)]
    light: Arms
    heavy: Arms
    growth: Annotated[tuple[Annotated[int, Meta(ge=1, le=1_000)], ...], Meta(max_length=30)]


class Closing(Rule, frozen=True):
    base: Weight
    faster: Weight
    speed: Weight
    gap: Weight


class Estimate(Rule, frozen=True):
    error: Factor
    ship_closes: Closing
    ship_bears: Closing
    outsailed: Weight
    monster_closes: Closing
    abilities: Weight
    volleys: Weight
    rams: Weight
    breath: Weight
    first_breath: Weight
    deck: Weight
    meals: Weight
    shots_at_monsters: Weight
    abilities_at_monsters: Weight
    opening: Weight
    ability_opening: Weight
    monster_opening: Weight
    overkill: Weight
    numbers: Weight
    monster: Weight
    lean: Weight
    luck: Weight
    gun_luck: Weight
    ability_luck: Weight
    maul_luck: Weight
    boarders_close: Closing
    grappling: Weight
    melee: Weight
    melee_lean: Weight


class CombatRules(Rule, frozen=True):
    round: Round
    start: Start
    end: Ending
    at_will: AtWill
    threshold: Threshold
    half: Half
    holes: Holes
    critical: Critical
    shock: Shock
    crash: Crash
    ram: Ram
    sweeper: Sweeper
    engineer: Engineer
    trim: Trim
    take_aim: TakeAim
    first_mate: FirstMate
    magic_officer: MagicOfficer
    cook: Cook
    stunts: Stunts
    board: Board
    wreck: Wreck
    crew: Crew
    bare: Bare
    armament: Armament
    stage: Stage
    difficulty: DifficultyRule
    estimate: Estimate
    shot: ShotRule
    monster: MonsterRule
    maul: MaulRule
    join: JoinRule
    hands: HandsRule
    boarders: Boarders
    salvage: Salvage
