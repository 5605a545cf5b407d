# The methods of `Campaign`, for editors and type checkers. Made by `make docs`; change its source instead.

from collections.abc import Callable, Sequence
from datetime import timedelta
from os import PathLike
from typing import TypedDict, Unpack

from voidsail.campaign.answer import Answer

class _How(TypedDict, total=False):
    dice: str | int | Sequence[int]
    dry_run: bool
    ask: bool
    revision: int
    progress: Callable[[int, int], None]

class _Ability:
    def add(
        self,
        who: str | float | None = ...,
        name: str | float | None = ...,
        *,
        reach: int | str | None = ...,
        targets: int | str | None = ...,
        attack: int | str | None = ...,
        save: str | float | None = ...,
        dc: int | str | None = ...,
        half: bool | None = ...,
        damage: str | float | None = ...,
        type: str | float | None = ...,
        heal: str | float | None = ...,
        temp_hp: str | float | None = ...,
        condition: str | float | None = ...,
        for_: str | int | timedelta | None = ...,
        advantage: bool | None = ...,
        mend: str | float | None = ...,
        at_will: bool | None = ...,
        concentration: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a creature a spell, a weapon, a feature or an item. It replaces one that has the same name."
    def remove(
        self, who: str | float | None = ..., name: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Make a creature forget an ability."
    def use(
        self,
        who: str | float | None = ...,
        name: str | float | None = ...,
        *_targets: str | float | Sequence[str | float],
        targets: str | float | Sequence[str | float] | None = ...,
        deck: bool | None = ...,
        weapon: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Use an ability on creatures, a monster, a hull, a ship's deck or one of its weapons."

class _Arrival:
    def close(self, **how: Unpack[_How]) -> Answer:
        "Put the open arrival card away. It can be opened again."
    def keep(
        self,
        line: str | float | None = ...,
        place: str | float | None = ...,
        *,
        name: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Keep a line of an arrival card: its person as a resident, and any other as a secret thread."
    def open(self, **how: Unpack[_How]) -> Answer:
        "Open the arrival card of the place where the party lies, as its first arrival there does."
    def reveal(self, **how: Unpack[_How]) -> Answer:
        "Show the players the sight of the place where they lie. The rest of its card stays secret."
    def roll(
        self, line: str | float | None = ..., place: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Roll one line of an arrival card again."
    def set(
        self,
        place: str | float | None = ...,
        *,
        sight: str | float | None = ...,
        person: str | float | None = ...,
        trouble: str | float | None = ...,
        rumour: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Rewrite any lines of an arrival card."
    def show(self, place: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Show a place's arrival card, visited or not: a sight, a person, a trouble and a rumour."

class _Battle:
    def act(
        self,
        action: str | float | None = ...,
        *_targets: str | float | Sequence[str | float],
        targets: str | float | Sequence[str | float] | None = ...,
        weapon: str | float | None = ...,
        split: bool | None = ...,
        shot: str | float | None = ...,
        deck: bool | None = ...,
        by: str | float | None = ...,
        damage: str | float | None = ...,
        type: str | float | None = ...,
        agreed: bool | None = ...,
        station: str | float | Sequence[str | float] | None = ...,
        fact: str | float | Sequence[str | float] | None = ...,
        temp_hp: bool | None = ...,
        hexes: int | str | None = ...,
        face: str | float | None = ...,
        message: str | float | None = ...,
        check: str | float | None = ...,
        bonus: int | str | None = ...,
        dc: int | str | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take one station's action, or the pilot's stunt. `battle show` lists those that are open."
    def auto(
        self,
        *_ships: str | float | Sequence[str | float],
        ships: str | float | Sequence[str | float] | None = ...,
        turn: bool | None = ...,
        rounds: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Let the automatic captain play every ship to the end, or the named ships until another's turn."
    def done(self, name: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Say that a character is done for this turn. It is still the game master who ends the turn."
    def end(self, **how: Unpack[_How]) -> Answer:
        "End the battle, or close one that is already decided. Damage remains, and voyages carry on."
    def join(
        self,
        name: str | float | None = ...,
        *,
        side: str | float | None = ...,
        at: str | float | None = ...,
        auto: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Bring a ship or a monster into the battle that is under way. It rolls initiative."
    def melee(
        self,
        *,
        rounds: int | str | None = ...,
        roll: bool | None = ...,
        end: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Run the clock for boarding, which is fought at the table between grappled ships."
    def move(
        self,
        *_path: str | float | Sequence[str | float],
        path: str | float | Sequence[str | float] | None = ...,
        to: str | float | None = ...,
        face: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Move the ship whose turn it is, by a path or to a hex. Each hex and each turn costs 1 Speed."
    def next(
        self,
        *,
        ship: str | float | None = ...,
        manual: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "End this ship's turn. After the last ship's, the clock runs a round."
    def show(
        self,
        *,
        svg: str | PathLike[str] | None = ...,
        paper: bool | None = ...,
        players: bool | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Draw the map, and say whose turn it is, what they can still do, and each attack's chances."
    def start(
        self,
        *_ships: str | float | Sequence[str | float],
        ships: str | float | Sequence[str | float] | None = ...,
        side: str | float | Sequence[str | float] | None = ...,
        at: str | float | Sequence[str | float] | None = ...,
        auto: str | float | Sequence[str | float] | None = ...,
        two_sides: bool | None = ...,
        only_named: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Start a battle and roll initiative. The party's ships are one side, as is a ship with its prizes."
    def surrender(
        self, ship: str | float | None = ..., *, to: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "A ship surrenders, and is captured. `ship take` then makes it a prize."

class _Body:
    def add(
        self,
        name: str | float | None = ...,
        *,
        system: str | float | None = ...,
        moon_of: str | float | None = ...,
        primary: bool | None = ...,
        generate: bool | None = ...,
        kind: str | float | None = ...,
        gravity: str | float | None = ...,
        breathable: bool | None = ...,
        description: str | float | None = ...,
        notes: str | float | None = ...,
        secret: str | float | None = ...,
        hidden: bool | None = ...,
        market: str | float | None = ...,
        export: str | float | Sequence[str | float] | None = ...,
        import_: str | float | Sequence[str | float] | None = ...,
        orbit: int | str | None = ...,
        ring: int | str | None = ...,
        angle: float | str | None = ...,
        year_days: str | float | None = ...,
        day_hours: str | float | None = ...,
        size: str | float | None = ...,
        shape: str | float | None = ...,
        terrain: str | float | None = ...,
        colour: str | float | None = ...,
        feature: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a planet, a moon or a primary to a system."
    def hide(
        self,
        body: str | float | None = ...,
        *,
        fact: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Keep a body or port from the players, or just some facts about it."
    def note(
        self, body: str | float | None = ..., text: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Add a line to the game master's notes on a body or port."
    def remove(self, body: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a body with its moons, unless someone is there or on the way."
    def reveal(
        self,
        body: str | float | None = ...,
        *,
        fact: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Let the players know of a body or port, or of some facts about it, such as its secret."
    def roll(
        self,
        body: str | float | None = ...,
        *,
        step: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Roll a body again. It keeps its name, orbit and notes, unless --step says what to roll."
    def set(
        self,
        body: str | float | None = ...,
        *,
        name: str | float | None = ...,
        leads_to: str | float | None = ...,
        both_ways: bool | None = ...,
        faction: str | float | None = ...,
        kind: str | float | None = ...,
        gravity: str | float | None = ...,
        breathable: bool | None = ...,
        description: str | float | None = ...,
        notes: str | float | None = ...,
        secret: str | float | None = ...,
        hidden: bool | None = ...,
        market: str | float | None = ...,
        export: str | float | Sequence[str | float] | None = ...,
        import_: str | float | Sequence[str | float] | None = ...,
        orbit: int | str | None = ...,
        ring: int | str | None = ...,
        angle: float | str | None = ...,
        year_days: str | float | None = ...,
        day_hours: str | float | None = ...,
        size: str | float | None = ...,
        shape: str | float | None = ...,
        terrain: str | float | None = ...,
        colour: str | float | None = ...,
        feature: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a body. Ships that are sailing to it adjust their course."

class _Calendar:
    def clear(self, *, system: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Go back to counting days."
    def make(
        self,
        name: str | float | None = ...,
        *,
        months: str | float | None = ...,
        weekdays: str | float | None = ...,
        holidays: str | float | None = ...,
        era: str | float | None = ...,
        leap: str | float | None = ...,
        today: str | float | None = ...,
        system: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Make a calendar of your own, and write and read dates by it. No time passes."
    def set(
        self,
        file: str | PathLike[str] | None = ...,
        *,
        today: str | float | None = ...,
        system: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Write and read dates by a calendar. No time passes, and the time of day stays the same."
    def show(
        self, *, ahead: int | str | None = ..., system: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Show a month, with what is scheduled, holidays, paydays, jobs and arrivals."

class _Cargo:
    def add(
        self,
        name: str | float | None = ...,
        *,
        tons: str | float | None = ...,
        paid: str | float | None = ...,
        bought_at: str | float | None = ...,
        note: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Put a lot in the hold, such as loot or a gift. The purse is not touched."
    def move(
        self,
        name: str | float | None = ...,
        *,
        to: str | float | None = ...,
        tons: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Pass cargo to a ship that touches this one, or is at the same place."
    def remove(
        self,
        name: str | float | None = ...,
        *,
        tons: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take cargo out of the hold: it is lost, given away or thrown overboard."

class _Crew:
    def add(
        self,
        name: str | float | None = ...,
        *,
        ship: str | float | None = ...,
        count: int | str | None = ...,
        at: str | float | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        pc: bool | None = ...,
        hidden: bool | None = ...,
        station: str | float | None = ...,
        cabin: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        notes: str | float | None = ...,
        role: str | float | None = ...,
        wage: str | float | None = ...,
        description: str | float | None = ...,
        faction: str | float | None = ...,
        trained: str | float | Sequence[str | float] | None = ...,
        expert: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a creature or a numbered group, aboard or ashore. Its scores and hit points are 10 unless given."
    def effect(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        for_: str | int | timedelta | None = ...,
        called: str | float | None = ...,
        condition: str | float | Sequence[str | float] | None = ...,
        end: bool | None = ...,
        ship: str | float | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give creatures traits, conditions or a bonus to saves for a while."
    def fly(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        to: str | float | None = ...,
        crossing: str | int | timedelta | None = ...,
        through: bool | None = ...,
        set_course: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Send creatures across the Astral Sea by thought, to a port or a ship there. It takes time."
    def heal(
        self,
        name: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        temporary: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Restore hit points, or give temporary ones."
    def hurt(
        self,
        name: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        type: str | float | None = ...,
        critical: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Deal damage to a creature or a group. Dice are rolled for each."
    def level(
        self,
        name: str | float | None = ...,
        *,
        class_: str | float | None = ...,
        hp: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a character one more level, with its hit points. Trained bonuses rise, and stated ones stay."
    def move(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        to: str | float | None = ...,
        cabin: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Move creatures to a ship, ashore, into a cabin or on deck."
    def remove(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take creatures out of the campaign."
    def revive(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        current_hp: int | str | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Bring the dead back to life. Someone who died of exhaustion loses one level of it."
    def set(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        pc: bool | None = ...,
        hidden: bool | None = ...,
        station: str | float | None = ...,
        cabin: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        notes: str | float | None = ...,
        role: str | float | None = ...,
        wage: str | float | None = ...,
        description: str | float | None = ...,
        faction: str | float | None = ...,
        trained: str | float | Sequence[str | float] | None = ...,
        expert: str | float | Sequence[str | float] | None = ...,
        name: str | float | None = ...,
        state: str | float | None = ...,
        temp_hp: int | str | None = ...,
        condition: str | float | Sequence[str | float] | None = ...,
        end_condition: str | float | Sequence[str | float] | None = ...,
        gravity: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change creatures, or overrule what has happened to them."
    def stabilise(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        by: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Make dying creatures stable: at once, or by someone's first aid."

class _Duty:
    def clear(
        self, name: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take someone off their duty. A project keeps its progress."
    def set(
        self,
        name: str | float | None = ...,
        duty: str | float | None = ...,
        *,
        work: str | float | None = ...,
        days: int | str | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a player character or a named officer a duty, in place of any that they had."

class _Encounter:
    def __call__(
        self, *, ship: str | float | None = ..., theme: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Roll an encounter now, in secret. A cruising ship heaves to, and the party's gets a scene."
    def stage(
        self,
        *,
        ship: str | float | None = ...,
        theme: str | float | None = ...,
        hull: str | float | None = ...,
        name: str | float | None = ...,
        quality: str | float | None = ...,
        difficulty: str | float | None = ...,
        instead: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Prepare the last encounter's monster or ship offstage, with a crew, a cargo, a motive and a secret."

class _Fact:
    def list(self, **how: Unpack[_How]) -> Answer:
        "List the facts that have been set. Any other is 0."
    def set(
        self, name: str | float | None = ..., value: int | str | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Set a fact, which scenes can depend on. Every fact is 0 until it is set, and players never see one."

class _Faction:
    def add(
        self,
        name: str | float | None = ...,
        *,
        standing: int | str | None = ...,
        description: str | float | None = ...,
        secret: str | float | None = ...,
        public: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a faction. It is hidden from the players, and changes no price, unless it is --public."
    def list(self, *, players: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "List the factions, with the party's standing with each."
    def remove(self, faction: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a faction. Its people, ships, places and plans stay, and belong to nobody."
    def set(
        self,
        faction: str | float | None = ...,
        *,
        name: str | float | None = ...,
        standing: int | str | None = ...,
        description: str | float | None = ...,
        secret: str | float | None = ...,
        public: bool | None = ...,
        hidden: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a faction, or reveal it to the players."

class _Good:
    def add(
        self, name: str | float | None = ..., *, gp: int | str | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Add a good for the markets to trade in. It is a house rule, which `rules set --reset` drops."

class _Helm:
    def duel(
        self, ship: str | float | None = ..., challenger: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Fight the pilot for the ship, from a second helm."
    def start(self, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Start a ship's helm."
    def stop(
        self,
        ship: str | float | None = ...,
        *,
        why: str | float | None = ...,
        height: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Stop a ship's helm. In a world's sky, the ship then falls."
    def watch(
        self,
        ship: str | float | None = ...,
        *_pilots: str | float | Sequence[str | float],
        pilots: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Set the watch bill: the pilots, in order. The first who is fit takes the helm."

class _Job:
    def add(
        self,
        text: str | float | None = ...,
        *,
        to: str | float | None = ...,
        pay: str | float | None = ...,
        tons: str | float | None = ...,
        passengers: int | str | None = ...,
        within: str | int | timedelta | None = ...,
        days: int | str | None = ...,
        patron: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Write a job of your own, to anywhere. The ship takes it at once."
    def drop(
        self, id: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Give up a job, for nothing. Its freight and passengers leave the ship."
    def list(self, *, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "List the jobs that the ship has taken, and those that are posted where it lies, and any offered."
    def take(
        self, id: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take a job that is posted where the ship lies, or offered to the party. It is paid on arrival."

class _Lookup:
    def air(
        self,
        *,
        hull: str | float | None = ...,
        breathers: int | str | None = ...,
        size: str | float | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Say how long a hull's fresh air lasts."
    def envelope(
        self,
        *_sides: str | float | Sequence[str | float],
        sides: str | float | Sequence[str | float] | None = ...,
        size: str | float | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give the size of the air around an object or a creature."
    def fall(
        self,
        feet: int | str | None = ...,
        *,
        gravity: str | float | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give the damage of a fall."
    def gravity(
        self,
        level: str | float | None = ...,
        *,
        range: str | float | None = ...,
        jump: int | str | None = ...,
        damage: int | str | None = ...,
        heavy: bool | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Say what a level of gravity does to a weapon's range, a jump or an attack."
    def helm(
        self,
        *,
        classes: str | float | Sequence[str | float] | None = ...,
        helm: str | float | None = ...,
        hull: str | float | None = ...,
        exhaustion: int | str | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a pilot's caster level, the helm's rating and the ship's Speed."

class _Market:
    def buy(
        self,
        good: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Buy one of the market's exports, or rations or crystal."
    def haggle(
        self, name: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Try for better prices: one Persuasion check a month at each market."
    def hire(
        self,
        number: int | str | None = ...,
        *,
        count: int | str | None = ...,
        quality: str | float | None = ...,
        called: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Sign on hands at the market. Hiring is free, but they draw wages from now on."
    def sell(
        self,
        good: str | float | None = ...,
        tons: str | float | None = ...,
        *,
        price: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Sell cargo. The lot that fetches the best price is sold first."
    def show(
        self, *, at: str | float | None = ..., ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Show a market's prices and jobs, and what the ship's cargo would fetch there."

class _Melee:
    def aid(
        self, patient: str | float | None = ..., *, turn: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Whoever has the turn gives first aid to someone who is dying. A group sends one of its number."
    def attack(
        self, target: str | float | None = ..., *, turn: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Whoever has the turn attacks, with its multiattack or its best attack. A group attacks together."
    def end(self, *, loser: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "End the melee. Wounds last, and the battle or the voyage goes on."
    def join(
        self,
        *_who: str | float | Sequence[str | float],
        who: str | float | Sequence[str | float] | None = ...,
        side: str | float | None = ...,
        boarders: str | float | None = ...,
        count: int | str | None = ...,
        quality: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Bring creatures or monsters into the melee, and roll their initiative."
    def leave(
        self,
        *_who: str | float | Sequence[str | float],
        who: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take creatures out of the melee, as when they run or go below. Boarders who leave are gone for good."
    def next(
        self,
        *,
        to_player: bool | None = ...,
        before_saves: bool | None = ...,
        turn: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "End this turn of the melee. After the last in the order, the clock runs a round."
    def show(self, *, players: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "Show a melee's order, whose turn it is, and how everyone fares."
    def start(
        self,
        *_who: str | float | Sequence[str | float],
        who: str | float | Sequence[str | float] | None = ...,
        against: str | float | Sequence[str | float] | None = ...,
        boarders: str | float | None = ...,
        count: int | str | None = ...,
        quality: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Start a fight hand to hand, and roll initiative."

class _Monster:
    def add(
        self,
        name: str | float | None = ...,
        *,
        kind: str | float | None = ...,
        near: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a monster, which waits offstage. `rules monsters` lists the kinds."
    def reveal(
        self, name: str | float | None = ..., *, near: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Bring an offstage monster into view. A ship that is cruising beside it heaves to."

class _Night:
    def list(self, **how: Unpack[_How]) -> Answer:
        "List the game nights."
    def start(self, title: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Mark the start of a game night, which is also a checkpoint, and show the last night's recap."

class _Odds:
    def battle(
        self,
        a: str | float | None = ...,
        b: str | float | None = ...,
        *,
        runs: int | str | None = ...,
        seed: int | str | None = ...,
        cores: int | str | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "The chance that A beats B, from many battles that the automatic captain plays for both."
    def check(
        self,
        *_who: str | float | Sequence[str | float],
        who: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        save: str | float | None = ...,
        skill: str | float | None = ...,
        dc: int | str | None = ...,
        damage: str | float | None = ...,
        type: str | float | None = ...,
        half: bool | None = ...,
        exhaustion: int | str | None = ...,
        condition: str | float | None = ...,
        for_: str | int | timedelta | None = ...,
        overboard: bool | None = ...,
        group: bool | None = ...,
        secret: bool | None = ...,
        advantage: bool | None = ...,
        disadvantage: bool | None = ...,
        why: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give each creature's exact chance at a save or a check, and what it stands to lose."
    def duel(
        self,
        *,
        bonus: int | str | None = ...,
        against: int | str | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "The chance to win a duel for a helm."
    def exposure(
        self,
        name: str | float | None = ...,
        *,
        for_: str | int | timedelta | None = ...,
        every: str | int | timedelta | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        pc: bool | None = ...,
        svg: str | PathLike[str] | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "How long a creature lasts in open space. If it is there already, its present state is the start."
    def rescue(
        self,
        name: str | float | None = ...,
        *,
        pilot_bonus: int | str | None = ...,
        line: bool | None = ...,
        hull: str | float | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        pc: bool | None = ...,
        svg: str | PathLike[str] | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "The chances of a creature that goes overboard, if the pilot turns back as it leaves the ship's air."
    def stalled(
        self,
        name: str | float | None = ...,
        *,
        for_: str | int | timedelta | None = ...,
        every: str | int | timedelta | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        pc: bool | None = ...,
        svg: str | PathLike[str] | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "How long a creature lasts in a bubble whose helm has stopped."
    def voyage(
        self,
        ship: str | float | None = ...,
        *,
        by: str | int | timedelta | None = ...,
        runs: int | str | None = ...,
        seed: int | str | None = ...,
        cores: int | str | None = ...,
        to: str | float | None = ...,
        via: str | float | Sequence[str | float] | None = ...,
        stay: str | int | timedelta | None = ...,
        crossing: str | int | timedelta | None = ...,
        push: bool | None = ...,
        weather: str | float | None = ...,
        portal: str | float | None = ...,
        force: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "The chance of arriving, and on time, from many voyages with their duties, scenes and battles."

class _Orders:
    def accept(
        self,
        id: int | str | None = ...,
        *,
        story: str | float | None = ...,
        deals: str | float | None = ...,
        target: str | float | None = ...,
        effect: str | float | Sequence[str | float] | None = ...,
        save: str | float | None = ...,
        skill: str | float | None = ...,
        dc: int | str | None = ...,
        damage: str | float | None = ...,
        type: str | float | None = ...,
        half: bool | None = ...,
        exhaustion: int | str | None = ...,
        condition: str | float | None = ...,
        for_: str | int | timedelta | None = ...,
        overboard: bool | None = ...,
        group: bool | None = ...,
        secret: bool | None = ...,
        advantage: bool | None = ...,
        disadvantage: bool | None = ...,
        why: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Accept a proposal. An order is carried out. An idea can get a check, an effect or just a story."
    def list(self, **how: Unpack[_How]) -> Answer:
        "List what players have proposed, and who is done in this turn of a battle."
    def propose(
        self, text: str | float | None = ..., *, by: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Put a player's idea before the game master, in their own words."
    def reject(
        self, id: int | str | None = ..., *, story: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Turn a proposal down."
    def set(self, setting: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Say whether players give orders from their phones: not at all, as proposals, or at once."

class _Picture:
    def add(
        self,
        file: str | PathLike[str] | None = ...,
        *,
        of: str | float | None = ...,
        title: str | float | None = ...,
        text: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a picture or a page of text. It is secret until you show the players."
    def away(self, **how: Unpack[_How]) -> Answer:
        "Take the picture that was just shown off the screens. It stays in the players' Story."
    def hide(self, id: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Make a picture secret again, and take it out of the players' Story."
    def list(self, *, players: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "List the pictures and handouts, and whether the players have been shown each."
    def remove(self, id: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a picture. Its bytes stay in the campaign's file, so that undo can bring it back."
    def set(
        self,
        picture: str | float | None = ...,
        *,
        title: str | float | None = ...,
        of: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a picture's title, or what it is of."
    def show(self, id: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Show the players a picture, on every phone and the onlookers' screen. It stays in their Story."

class _Plan:
    def add(
        self,
        name: str | float | None = ...,
        *,
        of: str | float | None = ...,
        wait: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a plan: what will happen unless the party stops it. Write its steps with `plan step`."
    def delay(
        self,
        plan: str | float | None = ...,
        duration: str | int | timedelta | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Put off a plan's next step, and so all that follow."
    def drop(
        self, plan: str | float | None = ..., number: int | str | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take a step that has yet to happen out of a plan."
    def foil(self, plan: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Foil a plan. None of its remaining steps happens."
    def hurry(self, plan: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Make a plan's next step happen now. The step after it is counted from now."
    def list(self, **how: Unpack[_How]) -> Answer:
        "List the plans, with the date of each step and what it would do."
    def remove(self, plan: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a plan. What its steps have done stays done."
    def rewrite(
        self,
        plan: str | float | None = ...,
        number: int | str | None = ...,
        *,
        text: str | float | None = ...,
        after: str | int | timedelta | None = ...,
        news: str | float | None = ...,
        effect: str | float | Sequence[str | float] | None = ...,
        clear_effects: bool | None = ...,
        play: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a step that has yet to happen. Any --effect replaces all its effects."
    def set(
        self,
        plan: str | float | None = ...,
        *,
        name: str | float | None = ...,
        of: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Rename a plan, or give it to someone else."
    def start(self, plan: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Start a plan that waits. A foiled plan goes on from where it stopped, and a finished one runs again."
    def step(
        self,
        plan: str | float | None = ...,
        text: str | float | None = ...,
        *,
        after: str | int | timedelta | None = ...,
        news: str | float | None = ...,
        effect: str | float | Sequence[str | float] | None = ...,
        play: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a step to the end of a plan. It stops the clock when it happens, and its words are secret."

class _Port:
    def add(
        self,
        name: str | float | None = ...,
        *,
        on: str | float | None = ...,
        kind: str | float | None = ...,
        gravity: str | float | None = ...,
        breathable: bool | None = ...,
        description: str | float | None = ...,
        notes: str | float | None = ...,
        secret: str | float | None = ...,
        hidden: bool | None = ...,
        market: str | float | None = ...,
        export: str | float | Sequence[str | float] | None = ...,
        import_: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a port in the Astral Sea, such as a dominion or an outpost, or a town on a world."
    def remove(self, port: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a port or a town, unless someone is there or on the way."
    def set(
        self,
        port: str | float | None = ...,
        *,
        name: str | float | None = ...,
        leads_to: str | float | None = ...,
        both_ways: bool | None = ...,
        faction: str | float | None = ...,
        kind: str | float | None = ...,
        gravity: str | float | None = ...,
        breathable: bool | None = ...,
        description: str | float | None = ...,
        notes: str | float | None = ...,
        secret: str | float | None = ...,
        hidden: bool | None = ...,
        market: str | float | None = ...,
        export: str | float | Sequence[str | float] | None = ...,
        import_: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a port or a town."

class _Purse:
    def add(
        self,
        amount: str | float | None = ...,
        *,
        why: str | float | None = ...,
        secret: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Put money in the purse. Any arrears are paid first."
    def goal(
        self,
        text: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        clear: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Name what the party is saving for. Every phone shows how near it is."
    def open(
        self,
        amount: str | float | None = ...,
        *,
        why: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a ship a purse. From then on its hands draw wages, and it can trade."
    def share(
        self,
        amount: str | float | None = ...,
        *,
        why: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Split a sum: a share for each player character aboard, and one for the hands together."
    def show(self, *, ship: str | float | None = ..., all: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "Show the balance, the entries that add up to it, and what is owed."
    def spend(
        self,
        amount: str | float | None = ...,
        *,
        why: str | float | None = ...,
        secret: bool | None = ...,
        on_credit: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take money out of the purse."

class _Rules:
    def hulls(
        self,
        *,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "List the hulls and the ship weapons."
    def list(
        self,
        *,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "List the rule sets, and the variants that can be mixed."
    def monsters(
        self,
        *,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "List the kinds of monster, with their figures."
    def set(
        self,
        *_settings: str | float | Sequence[str | float],
        settings: str | float | Sequence[str | float] | None = ...,
        reset: str | float | Sequence[str | float] | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change the campaign's rules from now on. Each ship's air stays as far used up as it was."
    def show(
        self,
        key: str | float | None = ...,
        *,
        toml: bool | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Show rules with their values, and whether each is from its source, a ruling or a house rule."

class _Scene:
    def back(
        self,
        choice: int | str | None = ...,
        *,
        by: str | float | None = ...,
        ability: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Say which choice a player backs. The game master still chooses."
    def choose(
        self, choice: int | str | None = ..., *, grant: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take one of the open scene's choices: its check is rolled, and its effects happen."
    def draw(
        self,
        id: str | float | None = ...,
        *,
        theme: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Open a scene in secret, replacing any that is open."
    def list(
        self,
        *,
        theme: str | float | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "List the scenes, including your own. A scene with no theme happens only as another's sequel."
    def load(self, file: str | PathLike[str] | None = ..., **how: Unpack[_How]) -> Answer:
        "Add scenes of your own from a file. A scene replaces any other with the same id."
    def remove(self, id: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a scene of your own. If it replaced a shipped scene, that one comes back."
    def reveal(self, **how: Unpack[_How]) -> Answer:
        "Show the open scene's words and choices to the players."
    def rule(
        self,
        text: str | float | None = ...,
        *,
        effect: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Settle the open scene in a way of your own."
    def show(self, *, reveal: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "Show the open scene: its words, its secret, and each choice's chance and stakes."
    def skip(self, **how: Unpack[_How]) -> Answer:
        "Close the open scene, with nothing chosen. Sailing on does the same."
    def write(
        self,
        id: str | float | None = ...,
        *,
        title: str | float | None = ...,
        read: str | float | None = ...,
        secret: str | float | None = ...,
        theme: str | float | None = ...,
        where: str | float | Sequence[str | float] | None = ...,
        once: bool | None = ...,
        scale: bool | None = ...,
        cast: str | float | Sequence[str | float] | None = ...,
        when: str | float | Sequence[str | float] | None = ...,
        choice: str | float | Sequence[str | float] | None = ...,
        play: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Write a scene of your own, whole. With an id, it replaces the scene that has it."

class _Ship:
    def add(
        self,
        name: str | float | None = ...,
        *,
        hull: str | float | None = ...,
        offstage: bool | None = ...,
        at: str | float | None = ...,
        near: str | float | None = ...,
        helm: str | float | None = ...,
        rating: int | str | None = ...,
        rations: str | float | None = ...,
        crystal: str | int | timedelta | None = ...,
        air: str | float | None = ...,
        current_hp: int | str | None = ...,
        hp: int | str | None = ...,
        ac: int | str | None = ...,
        threshold: int | str | None = ...,
        tons: int | str | None = ...,
        keel: int | str | None = ...,
        beam: int | str | None = ...,
        complement: int | str | None = ...,
        min_crew: int | str | None = ...,
        mr: int | str | None = ...,
        fly: int | str | None = ...,
        medium_mounts: int | str | None = ...,
        large_mounts: int | str | None = ...,
        cargo: int | str | None = ...,
        price: int | str | None = ...,
        burns: bool | None = ...,
        lower_decks: bool | None = ...,
        gravity: str | float | None = ...,
        guided: bool | None = ...,
        opens_portals: bool | None = ...,
        boards: bool | None = ...,
        notes: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a ship. Any figure of its hull can be overridden."
    def arm(
        self,
        ship: str | float | None = ...,
        *_weapons: str | float | Sequence[str | float],
        weapons: str | float | Sequence[str | float] | None = ...,
        anyway: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add weapons to a ship's free mounts. For their names, see `rules show weapons`."
    def breach(
        self, ship: str | float | None = ..., *, cabin: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Open a sealed hull, or one cabin of it, to space."
    def disarm(
        self,
        ship: str | float | None = ...,
        *_weapons: str | float | Sequence[str | float],
        weapons: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take weapons off a ship."
    def follow(
        self, ship: str | float | None = ..., leader: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Have a ship follow another's course. The two move only when both can, and heave to together."
    def hire(
        self,
        ship: str | float | None = ...,
        *,
        count: int | str | None = ...,
        quality: str | float | None = ...,
        called: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Sign on sailors with the usual figures for their quality."
    def hold(
        self, ship: str | float | None = ..., *, drop_course: bool | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Heave to. The helm runs, and the course is kept unless it is dropped."
    def hurt(
        self,
        ship: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        type: str | float | None = ...,
        ignore_threshold: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Deal one hit to a ship. Its damage threshold applies."
    def hurt_weapon(
        self,
        ship: str | float | None = ...,
        weapon: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        type: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Deal damage to one of a ship's weapons. At 0 hit points it is useless until `ship repair`."
    def join(
        self,
        ship: str | float | None = ...,
        other: str | float | None = ...,
        *,
        askew: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Bring one ship alongside another, wherever it was, so that their air meets. Both heave to."
    def lash(self, ship: str | float | None = ..., *, now: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "Lash up a temporary ship from a wreck, which takes its survivors a minute."
    def part(
        self, ship: str | float | None = ..., other: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Part a ship from those that it touches, follows, leads or tows. Each keeps the air that it has."
    def refit(
        self,
        ship: str | float | None = ...,
        *_weapons: str | float | Sequence[str | float],
        weapons: str | float | Sequence[str | float] | None = ...,
        anyway: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Replace all of a ship's weapons with new ones. `ship set` changes its helm and its mounts."
    def remove(
        self, ship: str | float | None = ..., *, with_crew: bool | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take a ship out of the campaign."
    def repair(
        self,
        ship: str | float | None = ...,
        amount: str | float | None = ...,
        *,
        helm: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Restore a ship's hit points or, with no amount, mend it all: holes, weapons and a broken helm too."
    def repressurise(
        self, ship: str | float | None = ..., *, cabin: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Close a breach and fill it with air again."
    def resume(self, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Take up the course again, without running the clock."
    def reveal(
        self, ship: str | float | None = ..., *, near: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Bring an offstage ship into play. Its clocks start now."
    def salvage(
        self,
        wreck: str | float | None = ...,
        *,
        as_: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Search a wreck, once, for its survivors, its coin, its helm and half its cargo. This takes an hour."
    def set(
        self,
        ship: str | float | None = ...,
        *,
        current_hp: int | str | None = ...,
        hp: int | str | None = ...,
        name: str | float | None = ...,
        usual: str | float | Sequence[str | float] | None = ...,
        party: bool | None = ...,
        ours: bool | None = ...,
        offstage: bool | None = ...,
        faction: str | float | None = ...,
        at: str | float | None = ...,
        near: str | float | None = ...,
        helm: str | float | None = ...,
        rating: int | str | None = ...,
        rations: str | float | None = ...,
        crystal: str | int | timedelta | None = ...,
        air: str | float | None = ...,
        ac: int | str | None = ...,
        threshold: int | str | None = ...,
        tons: int | str | None = ...,
        keel: int | str | None = ...,
        beam: int | str | None = ...,
        complement: int | str | None = ...,
        min_crew: int | str | None = ...,
        mr: int | str | None = ...,
        fly: int | str | None = ...,
        medium_mounts: int | str | None = ...,
        large_mounts: int | str | None = ...,
        cargo: int | str | None = ...,
        price: int | str | None = ...,
        burns: bool | None = ...,
        lower_decks: bool | None = ...,
        gravity: str | float | None = ...,
        guided: bool | None = ...,
        opens_portals: bool | None = ...,
        boards: bool | None = ...,
        notes: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a ship, or overrule what has happened to it."
    def stores(
        self,
        ship: str | float | None = ...,
        *,
        to: str | float | None = ...,
        rations: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Pass rations to a ship that touches this one, or is at the same place."
    def take(
        self,
        prize: str | float | None = ...,
        *_others: str | float | Sequence[str | float],
        others: str | float | Sequence[str | float] | None = ...,
        crew: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Take a captured ship: its crew become prisoners, its coin is yours, and it follows or is towed."
    def take_bubble(self, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Take a ship's bubble away, until its helm is started. Only closed cabins keep some air."
    def tow(
        self, tug: str | float | None = ..., towed: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take a ship in tow. The towed ship needs no helm or crew, and both cruise more slowly."

class _Story:
    def list(self, **how: Unpack[_How]) -> Answer:
        "List the stories that have been started, and those that come with voidsail."
    def start(self, file: str | PathLike[str] | None = ..., **how: Unpack[_How]) -> Answer:
        "Start a story, in secret: its places are cast from the party's system, and its plans begin."

class _System:
    def add(
        self,
        file: str | PathLike[str] | None = ...,
        *,
        generate: bool | None = ...,
        empty: bool | None = ...,
        seed: int | str | None = ...,
        name: str | float | None = ...,
        kind: str | float | None = ...,
        primary: str | float | None = ...,
        plane: str | float | None = ...,
        planets: int | str | None = ...,
        asteroids: bool | None = ...,
        rings: str | float | None = ...,
        nearest_ring: bool | None = ...,
        periods: bool | None = ...,
        year_days: float | str | None = ...,
        angle: float | str | None = ...,
        size: str | float | None = ...,
        shape: str | float | None = ...,
        terrain: str | float | None = ...,
        moons: str | float | None = ...,
        colour: str | float | None = ...,
        compact: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a star system from a TOML file, generate one, or begin an empty one."
    def list(self, *, players: bool | None = ..., **how: Unpack[_How]) -> Answer:
        "List the campaign's systems and ports."
    def remove(self, system: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Remove a system, and any system nested in it, unless someone is there or on the way."
    def set(
        self,
        system: str | float | None = ...,
        *,
        name: str | float | None = ...,
        edge: str | float | None = ...,
        temperature: str | float | None = ...,
        kind: str | float | None = ...,
        description: str | float | None = ...,
        notes: str | float | None = ...,
        hidden: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Change a system's own facts, or hide all of it from the players."
    def show(
        self,
        system: str | float | None = ...,
        *,
        svg: str | PathLike[str] | None = ...,
        paper: bool | None = ...,
        players: bool | None = ...,
        at: str | int | timedelta | None = ...,
        in_: str | int | timedelta | None = ...,
        on: str | float | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Describe a system, with where its bodies and ships are, and draw its orrery."
    def stock(self, system: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Add what a system lacks: a city, a hidden place, three factions, and a patron at each market."
    def times(
        self,
        system: str | float | None = ...,
        *,
        from_: str | float | None = ...,
        ship: str | float | None = ...,
        players: bool | None = ...,
        at: str | int | timedelta | None = ...,
        in_: str | int | timedelta | None = ...,
        on: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Travel times between all the bodies of a system, allowing for their motion."

class _Thread:
    def close(self, id: int | str | None = ..., **how: Unpack[_How]) -> Answer:
        "Close a thread. The note stays in the log, and listed with whatever it is about."
    def list(self, **how: Unpack[_How]) -> Answer:
        "List the open threads, those that are due first."

class _Villain:
    def add(
        self,
        name: str | float | None = ...,
        *,
        hull: str | float | None = ...,
        ship: str | float | None = ...,
        quality: str | float | None = ...,
        faction: str | float | None = ...,
        new_faction: str | float | None = ...,
        description: str | float | None = ...,
        classes: str | float | None = ...,
        hp: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Add a villain as the captain of a ship, with a crew, stores and a cargo."

class _Yard:
    def buy(
        self,
        name: str | float | None = ...,
        *,
        hull: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Buy a bare hull in a city. It has no helm or weapons yet, and shares the buyer's purse."
    def cancel(self, *, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Stop all work on the ship. Finished repairs stay, and the rest of the price is refunded."
    def fit(
        self,
        what: str | float | None = ...,
        *,
        cost: str | float | None = ...,
        change: str | float | Sequence[str | float] | None = ...,
        note: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Have the yard put in a fitting, a weapon or a helm. `yard show` lists them."
    def remove(
        self, weapon: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Sell one of the ship's weapons to the yard."
    def repair(
        self, *, hp: int | str | None = ..., ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Have the yard mend the ship. The work is paid for now, and takes time on the clock."
    def sell(
        self, sold: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Sell a ship in a city. Its helm, cargo, rations and crew go to the seller, at their old stations."
    def show(self, *, ship: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Show the yard's work in hand, and what it offers, with the ship's figures before and after."

class Methods:
    ability: _Ability
    def advance(
        self,
        duration: str | int | timedelta | None = ...,
        *,
        through: bool | None = ...,
        to: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Run the clock, stopping at the first notable event."
    def answer(
        self,
        roll: str | float | None = ...,
        *,
        for_: str | float | None = ...,
        rest: bool | None = ...,
        take_back: str | float | None = ...,
        id: str | float | None = ...,
        force: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Answer a roll that is waiting. Once every waiting roll is answered, play carries on."
    arrival: _Arrival
    battle: _Battle
    body: _Body
    calendar: _Calendar
    cargo: _Cargo
    def check(
        self,
        *_who: str | float | Sequence[str | float],
        who: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        save: str | float | None = ...,
        skill: str | float | None = ...,
        dc: int | str | None = ...,
        damage: str | float | None = ...,
        type: str | float | None = ...,
        half: bool | None = ...,
        exhaustion: int | str | None = ...,
        condition: str | float | None = ...,
        for_: str | int | timedelta | None = ...,
        overboard: bool | None = ...,
        group: bool | None = ...,
        secret: bool | None = ...,
        advantage: bool | None = ...,
        disadvantage: bool | None = ...,
        why: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Call a save or a skill check, and say what follows from a failure. Damage is rolled once for all."
    def checkpoint(self, name: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Name this moment, to come back to with `undo --to`."
    def compare(
        self,
        name: str | float | None = ...,
        *,
        for_: str | int | timedelta | None = ...,
        every: str | int | timedelta | None = ...,
        hp: int | str | None = ...,
        str: int | str | None = ...,
        dex: int | str | None = ...,
        con: int | str | None = ...,
        int: int | str | None = ...,
        wis: int | str | None = ...,
        cha: int | str | None = ...,
        con_save: int | str | None = ...,
        dex_save: int | str | None = ...,
        save: str | float | Sequence[str | float] | None = ...,
        skill: str | float | Sequence[str | float] | None = ...,
        save_bonus: int | str | None = ...,
        check_bonus: int | str | None = ...,
        ac: int | str | None = ...,
        size: str | float | None = ...,
        type: str | float | None = ...,
        construct: bool | None = ...,
        classes: str | float | None = ...,
        caster_level: int | str | None = ...,
        spellcaster: bool | None = ...,
        breath: bool | None = ...,
        food: bool | None = ...,
        feeds: int | str | None = ...,
        evasion: bool | None = ...,
        acclimatised: bool | None = ...,
        resist: str | float | Sequence[str | float] | None = ...,
        immune: str | float | Sequence[str | float] | None = ...,
        vulnerable: str | float | Sequence[str | float] | None = ...,
        attack: str | float | Sequence[str | float] | None = ...,
        breath_weapon: str | float | None = ...,
        gear: str | float | Sequence[str | float] | None = ...,
        speed: int | str | None = ...,
        fly: int | str | None = ...,
        swim: int | str | None = ...,
        initiative: int | str | None = ...,
        proficiency: int | str | None = ...,
        ship_proficient: bool | None = ...,
        spell_attack: int | str | None = ...,
        survival: int | str | None = ...,
        medicine: int | str | None = ...,
        mechanics: int | str | None = ...,
        quality: str | float | None = ...,
        exhaustion: int | str | None = ...,
        current_hp: int | str | None = ...,
        pc: bool | None = ...,
        svg: str | PathLike[str] | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "How long a creature lasts in open space under each rule set."
    def completion(self, shell: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Print the script that makes a shell complete commands, flags, and the names in your campaign."
    crew: _Crew
    def demo(self, file: str | PathLike[str] | None = ..., **how: Unpack[_How]) -> Answer:
        "Make a sample campaign, sail a voyage in it, and show what happened."
    def depart(
        self,
        ship: str | float | None = ...,
        *,
        to: str | float | None = ...,
        within: str | int | timedelta | None = ...,
        push: bool | None = ...,
        crossing: str | int | timedelta | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Find the day on which a voyage is shortest. It changes nothing."
    def desktop(
        self,
        file: str | PathLike[str] | None = ...,
        *,
        folder: str | float | None = ...,
        port: int | str | None = ...,
        no_open: bool | None = ...,
        shortcut: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Open a shelf of your campaigns in a browser, from which all else is done with no terminal."
    duty: _Duty
    encounter: _Encounter
    def export(
        self,
        file: str | PathLike[str] | None = ...,
        *,
        system: str | float | None = ...,
        players: bool | None = ...,
        paper: bool | None = ...,
        ledger: bool | None = ...,
        ship: str | float | None = ...,
        night: int | str | None = ...,
        story: str | float | None = ...,
        calendar: bool | None = ...,
        house_rules: bool | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Write the campaign, its log, its roster or a system to a file."
    def expose(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        feet: int | str | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Put creatures adrift outside the air at once. Anyone already adrift keeps their timers."
    fact: _Fact
    faction: _Faction
    def fall(
        self,
        name: str | float | None = ...,
        feet: int | str | None = ...,
        *,
        gravity: str | float | None = ...,
        controlled: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Resolve a fall at once, in the gravity where the creature is."
    def fish(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        hours: int | str | None = ...,
        beaten: bool | None = ...,
        through: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Fish ashore, or from a ship that is not cruising. The clock runs meanwhile."
    def generate(
        self,
        *,
        seed: int | str | None = ...,
        reroll: str | float | Sequence[str | float] | None = ...,
        out: str | PathLike[str] | None = ...,
        svg: str | PathLike[str] | None = ...,
        paper: bool | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        name: str | float | None = ...,
        kind: str | float | None = ...,
        primary: str | float | None = ...,
        plane: str | float | None = ...,
        planets: int | str | None = ...,
        asteroids: bool | None = ...,
        rings: str | float | None = ...,
        nearest_ring: bool | None = ...,
        periods: bool | None = ...,
        year_days: float | str | None = ...,
        angle: float | str | None = ...,
        size: str | float | None = ...,
        shape: str | float | None = ...,
        terrain: str | float | None = ...,
        moons: str | float | None = ...,
        colour: str | float | None = ...,
        compact: bool | None = ...,
        replace: bool = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Roll a star system, and print its gazetteer. Any step can be fixed."
    good: _Good
    helm: _Helm
    def history(self, *, last: int | str | None = ..., **how: Unpack[_How]) -> Answer:
        "List the latest changes with their revisions, undone ones too, and the checkpoints."
    def import_(
        self,
        *_files: str | PathLike[str] | Sequence[str | PathLike[str]],
        files: str | PathLike[str] | Sequence[str | PathLike[str]] | None = ...,
        text: str | float | None = ...,
        ship: str | float | None = ...,
        pick: str | float | Sequence[str | float] | None = ...,
        offstage: bool | None = ...,
        encoding: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Read creatures and ships from rosters, stat blocks, Foundry, D&D Beyond, 5etools or the SRD API."
    job: _Job
    def log(
        self,
        *,
        last: int | str | None = ...,
        about: str | float | None = ...,
        since: int | str | None = ...,
        all: bool | None = ...,
        players: bool | None = ...,
        night: int | str | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Show what has happened, with each roll and its rule. Routine events are counted, not listed."
    lookup: _Lookup
    market: _Market
    def meet(self, name: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "The party meets a person, or learns of a faction. Its name and description go on the players' list."
    melee: _Melee
    monster: _Monster
    def news(self, text: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Spread some news. The party hears it when it next lies at a market, or at once if it does now."
    night: _Night
    def note(
        self,
        text: str | float | None = ...,
        *,
        public: bool | None = ...,
        about: str | float | Sequence[str | float] | None = ...,
        open: bool | None = ...,
        due: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Write a note in the log. Players see it only if it is public."
    odds: _Odds
    orders: _Orders
    def overboard(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Send creatures over the rail. Anyone tethered is held; the others roll a save to catch the rail."
    def patch(
        self,
        name: str | float | None = ...,
        *,
        by: str | float | None = ...,
        mechanics: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Try to patch a punctured suit, as an action."
    picture: _Picture
    plan: _Plan
    port: _Port
    def puncture(
        self, name: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Puncture a sealed suit, so that it no longer protects its wearer."
    purse: _Purse
    def push(
        self,
        name: str | float | None = ...,
        *,
        away: bool | None = ...,
        stop: bool | None = ...,
        off: str | float | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Move a weightless creature toward its ship: by flying, or pushing off something heavier."
    def real_dice(self, setting: str | float | None = ..., **how: Unpack[_How]) -> Answer:
        "Have play always wait for player characters' rolls, on their phones or by `answer`."
    def recap(
        self, *, night: int | str | None = ..., players: bool | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Tell a game night in at most 12 lines, which fit a chat message of 2,000 characters."
    def redo(self, count: int | str | None = ..., **how: Unpack[_How]) -> Answer:
        "Do again what was undone."
    def rescue(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        line: bool | None = ...,
        turn_back: bool | None = ...,
        fly: bool | None = ...,
        now: bool | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Start to get creatures back aboard; `advance` then runs the time that it takes."
    def rest(
        self,
        *_names: str | float | Sequence[str | float],
        names: str | float | Sequence[str | float] | None = ...,
        ship: str | float | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Give a long rest now. The clock does not move."
    def roll(
        self,
        *_expr: str | float | Sequence[str | float],
        expr: str | float | Sequence[str | float] | None = ...,
        seed: int | str | None = ...,
        rules: str | float | None = ...,
        use: str | float | Sequence[str | float] | None = ...,
        house: str | PathLike[str] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Roll dice, such as 2d6+3, 4d6kh3, d% or d20 adv. A campaign's own dice are not touched."
    def route(
        self,
        ship: str | float | None = ...,
        *,
        to: str | float | None = ...,
        via: str | float | Sequence[str | float] | None = ...,
        stay: str | int | timedelta | None = ...,
        crossing: str | int | timedelta | None = ...,
        push: bool | None = ...,
        weather: str | float | None = ...,
        portal: str | float | None = ...,
        force: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Say how long a voyage takes and what to beware of. Nothing is changed."
    rules: _Rules
    def sail(
        self,
        ship: str | float | None = ...,
        *,
        through: bool | None = ...,
        set_course: bool | None = ...,
        to: str | float | None = ...,
        via: str | float | Sequence[str | float] | None = ...,
        stay: str | int | timedelta | None = ...,
        crossing: str | int | timedelta | None = ...,
        push: bool | None = ...,
        weather: str | float | None = ...,
        portal: str | float | None = ...,
        force: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Set a course, and run the clock to the arrival or the first notable event."
    scene: _Scene
    def schedule(
        self,
        text: str | float | None = ...,
        *,
        in_: str | int | timedelta | None = ...,
        at: str | float | None = ...,
        every: str | int | timedelta | None = ...,
        public: bool | None = ...,
        secret: bool | None = ...,
        pay: str | float | None = ...,
        receive: str | float | None = ...,
        total: str | float | None = ...,
        ship: str | float | None = ...,
        cancel: bool | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Put an event of your own on the clock. The event stops a voyage, and is secret unless --public."
    def serve(
        self,
        *,
        port: int | str | None = ...,
        lan: bool | None = ...,
        address: str | float | None = ...,
        url: str | float | None = ...,
        no_open: bool | None = ...,
        new_links: bool | None = ...,
        withdraw: str | float | Sequence[str | float] | None = ...,
        **how: Unpack[_How],
    ) -> Answer:
        "Open the campaign in a browser: the game master's screen, and the players' view."
    ship: _Ship
    def status(
        self, name: str | float | None = ..., *, ship: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Show where each ship is, who is hurt or in danger, and what is coming."
    story: _Story
    system: _System
    thread: _Thread
    def undo(
        self, count: int | str | None = ..., *, to: str | float | None = ..., **how: Unpack[_How]
    ) -> Answer:
        "Take back steps, or go to a checkpoint or revision, even one in an abandoned future."
    villain: _Villain
    yard: _Yard
