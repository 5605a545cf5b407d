"""Forms that ask a question, each made by hand. `/form/NAME` shows one, and `ui.ask` links to it."""

from voidsail.web.forms import battle, chart, crew, ledger, pictures, ship, story, voyage
from voidsail.web.forms.shapes import Maker

FORMS: dict[str, Maker] = battle.FORMS | chart.FORMS | crew.FORMS | ledger.FORMS | ship.FORMS | story.FORMS
FORMS |= pictures.FORMS | voyage.FORMS
