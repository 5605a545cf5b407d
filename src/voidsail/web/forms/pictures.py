"""The form that edits a picture."""

from voidsail.commands.story.picture import NOTHING, number_of
from voidsail.play import pictures
from voidsail.rulesets.scenes import library
from voidsail.web.forms import lists
from voidsail.web.forms.shapes import Box, Form, Given, Maker, pick
from voidsail.world.world import World


def edit_picture(world: World, given: Given) -> Form:
    picture = world.state.pictures[number_of(world, given.get("picture", ""))]
    scenes = library.all_scenes(world.state.rulebook).values()
    choices = {NOTHING: "Nothing: it is a handout"} | lists.ships(world) | lists.people_and_factions(world)
    choices |= lists.places(world)
    choices |= {pictures.SCENE + scene.id: f"The scene: {scene.title or scene.id}" for scene in scenes}
    of = NOTHING
    if name := pictures.subject_name(world, picture):
        choices.setdefault(of := pictures.subject(picture), name)
    return Form(
        f"Edit {pictures.title_of(world, picture)}",
        "Save",
        [
            Box("title", "The title that players see", wiped=" "),
            pick("of", "What it shows", choices, value=of),
        ],
        fixed={"picture": picture.id},
        present={"title": picture.title, "of": of},
    )


FORMS: dict[str, Maker] = {"picture set": edit_picture}
