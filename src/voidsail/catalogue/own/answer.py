"""Answering a roll, which takes up the command that asked for it."""

from typing import Annotated

from voidsail.campaign.answer import Answer
from voidsail.campaign.changes import answer_roll
from voidsail.campaign.query import Context, Query
from voidsail.catalogue.lookup import SHARED
from voidsail.commands.request import Arg


class AnswerRoll(Query, frozen=True):
    """Answer the roll that is waiting, and carry on to the next."""

    words = "answer"
    example = "answer 14"
    writes = True

    roll: Annotated[
        str | int, Arg("The face, a total such as =23, pass or fail; rolled if left out.", positional=True)
    ] = ""
    rest: Annotated[bool, Arg("Roll all that the command still needs, without asking.")] = False

    def answer(self, context: Context) -> Answer:
        return answer_roll(context, SHARED.load, str(self.roll), rest=self.rest)
