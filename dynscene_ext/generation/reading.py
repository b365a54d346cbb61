"""An instruction, read in the light of the other settings. This loads no model and no physics."""

from contextlib import suppress

from dynscene_ext.core.errors import InputError
from dynscene_ext.core.records import Request
from dynscene_ext.generation.options import SceneOptions
from dynscene_ext.language.parser import parse
from dynscene_ext.tasks import TASKS
from dynscene_ext.world import naming
from dynscene_ext.world.assets import OBJECT
from dynscene_ext.world.own_assets import OwnAssets


def request_of(options: SceneOptions) -> Request | None:
    """On a table if there is to be clutter, or the target is one of the user's objects."""
    if options.instruction is None:
        return None
    asked = parse(options.instruction, table=options.clutter is not None)
    if asked.task in TASKS and options.assets:
        library = OwnAssets(options.assets)
        nouns = [noun for name in library.names(OBJECT) for noun in library.nouns(name)]
        with suppress(InputError):
            on_table = parse(options.instruction, table=True)
            return on_table if naming.answers_to(nouns, on_table.names[0].noun) else asked
    return asked
