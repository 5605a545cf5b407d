"""A save or a check, called by the game master."""

from typing import Annotated

from voidsail.commands import finding
from voidsail.commands.base import Command
from voidsail.commands.crew.traits import condition_name
from voidsail.commands.request import Arg, Request
from voidsail.commands.rolled import DamageType, read_damage, typed_damage
from voidsail.dice.requests import net_advantage
from voidsail.errors import Refusal
from voidsail.model.story.called_checks import CalledCheck, parse_save, parse_skill
from voidsail.model.traits import ABILITIES, CHECKS, CONDITIONS
from voidsail.play.crew import called_checks
from voidsail.text.message import message
from voidsail.text.names import clean_name
from voidsail.world.world import World


class CheckFlags(Request, frozen=True, kw_only=True):
    save: Annotated[str | None, Arg("A saving throw.", choices=tuple(ABILITIES), read=parse_save)] = None
    skill: Annotated[str | None, Arg("Or a skill, or an ability.", choices=CHECKS, read=parse_skill)] = None
    dc: Annotated[int | None, Arg("The DC.", range=(0, 100))] = None
    damage: Annotated[str | int | None, Arg("Damage on a failure, as in 2d6.", read=read_damage)] = None
    type: DamageType = None
    half: Annotated[bool, Arg("A success takes half the damage.")] = False
    exhaustion: Annotated[int, Arg("Levels of exhaustion on a failure.", range=(0, 20))] = 0
    condition: Annotated[str | None, Arg("A condition on a failure.", choices=tuple(CONDITIONS))] = None
    lasts: Annotated[
        int | None,
        Arg("How long the condition lasts; until you end it if left out.", name="for", kind="duration"),
    ] = None
    overboard: Annotated[bool, Arg("A failure goes over the rail, and may catch it.")] = False
    group: Annotated[bool, Arg("All succeed if at least half do, and otherwise all fail.")] = False
    secret: Annotated[bool, Arg("Nobody is asked to roll, and players are told nothing.")] = False
    advantage: Annotated[bool, Arg("With advantage.")] = False
    disadvantage: Annotated[bool, Arg("With disadvantage.")] = False
    why: Annotated[str | None, Arg('What it is for, as in "to hold the wheel".', kind="name")] = None

    def call(self) -> CalledCheck:
        if (self.save is None) == (self.skill is None):
            raise Refusal(message("give either --save or --skill[[, as in: --save dex --dc 15]]"))
        if self.dc is None:
            raise Refusal(message("say how hard it is, with --dc"))
        if self.damage is None and (self.half or self.type):
            raise Refusal(message("--half and --type need --damage"))
        if self.lasts is not None and not (self.condition and self.lasts):
            raise Refusal(message("--for is how long a --condition lasts; give both, and a time such as 1h"))
        dice, kind = (None, None) if self.damage is None else typed_damage(self.damage, self.type)
        return CalledCheck(
            dc=self.dc,
            save=self.save,
            skill=self.skill,
            damage=dice,
            type=kind,
            half=self.half,
            exhaustion=self.exhaustion,
            condition=self.condition and condition_name(self.condition),
            lasts=self.lasts,
            overboard=self.overboard,
            group=self.group,
            secret=self.secret,
            edge=net_advantage(self.advantage, self.disadvantage),
            why=clean_name(self.why) if self.why else "",
        )


class Check(CheckFlags, Command, frozen=True):
    """Call a save or a skill check, and say what follows from a failure. Damage is rolled once for all."""

    words = "check"
    example = "check @deck --save dex --dc 15 --damage 2d6 --half"
    lists_results = True

    who: finding.CreatureNames
    ship: finding.Among = None

    def run(self, world: World) -> None:
        call = self.call()
        called_checks.roll_and_apply(world, finding.living(world, self.who, self.ship), call)
