"""The largest input that is accepted, each set well above real use."""

from voidsail.errors import Refusal

DICE = 10_000
SIDES = 1_000
NUMBER = 1_000_000
NAME = 100
TEXT = 10_000
DAYS = 3_650
MILES = 1_000_000_000_000
CREATURES = 10_000
SHIPS = 500
SHIP_WEAPONS = 200
BODIES = 500
STOPS = 50
SCHEDULED = 1_000
NOTES = 10_000
GOLD = 1_000_000_000
LOTS = 1_000
JOBS = 200
SCENES = 1_000  # the house's own
EFFECTS = 20  # of one outcome, or one step of a plan
CONDITIONS = 20  # of one scene, or one choice
ROLES = 50  # of one scene, or the places of one story
STORIES = 100
STORY_PEOPLE = 500  # of one story, and as many monsters
FACTS = 1_000
FACTIONS = 500
PLANS = 500
PLAN_STEPS = 50  # of one plan
UNHEARD_NEWS = 1_000  # past this, the oldest is never heard
HEARD_NEWS = 20  # on the players' list; the log keeps the rest
PICTURES = 1_000
PIXELS = 50_000_000  # of a picture that is read
PICTURE_SIDE = 4_096  # pixels, of a picture that is kept
EVENTS = 200_000
REVISION = 2**62  # SQLite holds no number over 2**63
PROPOSALS = 10  # open at once, for each player
ORDERS_A_MINUTE = 120  # from each player
ORDER_TEXT = 1_000
REPEATS = 10_000
FILE_BYTES = 20_000_000
FOLDER_NOTES = 5_000
SMALL_FILE_BYTES = 1_000_000
STORY_BYTES = 2_000_000
FORM_BYTES = 100_000  # a form, beside its files


def within(value: float, low: float, high: float, what: str) -> None:
    """Refuse a number outside its range, stating the limit."""
    if not low <= value <= high:
        shown = f"{value:,}" if abs(value) < 10**18 else "that"
        raise Refusal(f"{what} cannot be {shown}; the limit is {low:,} to {high:,}")
