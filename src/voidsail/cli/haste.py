"""Starting quickly. Loading modules is most of a short command's time."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import LazyLoader, spec_from_file_location
from types import ModuleType

# The mechanics call each other by module, as in `falls.go_over`, and one command needs few of them.
_MECHANICS = tuple(f"voidsail.{layer}." for layer in ("play", "rules", "battle", "scenes"))


class _OwnModules:
    """Finds them with none of the usual search, which is a tenth of a short command."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, _: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if not (path and name.startswith("voidsail.")):
            return None
        stem = path[0] + os.sep + name.rpartition(".")[2]
        for file, inside in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            if os.path.isfile(file):
                loader = SourceFileLoader(name, file)
                later = inside is None and name.startswith(_MECHANICS)
                return spec_from_file_location(
                    name,
                    file,
                    loader=LazyLoader(loader) if later else loader,
                    submodule_search_locations=inside,
                )
        return None


def defer_mechanics() -> None:
    """Each is loaded when it is first used. Before Python 3.12.3, only one thread may do that."""
    sys.meta_path.insert(0, _OwnModules())


def load_msgspec() -> None:
    """It loads typing_extensions if that is installed, though it does as well without, from Python 3.11."""
    if "typing_extensions" not in sys.modules:
        sys.modules["typing_extensions"] = None  # type: ignore[assignment]
        import_module("msgspec")
        del sys.modules["typing_extensions"]
