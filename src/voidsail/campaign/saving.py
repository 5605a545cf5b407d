"""Writing the files that an answer has made: all of them, whole, or none."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from voidsail.campaign.answer import Contents
from voidsail.campaign.disk import SUFFIX
from voidsail.commands.request import Request, outputs
from voidsail.errors import Refusal
from voidsail.text.message import message

REPLACE_HELP = "Write over a file that exists. A campaign is never replaced."


class OutputFiles:
    """The files that a request will write, checked at once so that no work is done in vain."""

    def __init__(self, request: Request, *, replace: bool) -> None:
        self._replace = replace
        self._paths: dict[str, str] = {}
        for field in outputs(type(request)):
            if name := getattr(request, field.attribute):
                with _explained(name):
                    path = os.path.realpath(name)
                    if path in self._paths.values():
                        raise Refusal(
                            message("{} names a file that is written already; give each its own", field.span)
                        )
                    self._check(name, path)
                self._paths[name] = path

    def _check(self, name: str, path: str) -> None:
        exists = os.path.exists(path)
        if exists and not os.path.isfile(path):
            raise Refusal(f"cannot write {name}: it is not a plain file")
        if path.lower().endswith(SUFFIX) or (exists and _is_database(path)):
            raise Refusal(f"{name} is a campaign file, and is never overwritten; choose another name")
        if os.path.lexists(name) and not self._replace:
            raise _taken(name)
        if not os.path.isdir(os.path.dirname(path)):
            raise Refusal(f"cannot write {name}: there is no such folder")
        if not os.access(os.path.dirname(path), os.W_OK) or (exists and not os.access(path, os.W_OK)):
            raise Refusal(f"cannot write {name}: it or its folder is read-only")

    def save(self, files: Mapping[str, Contents]) -> list[str]:
        """Write all the files, and return the names of those that replaced another."""
        drafts, replaced = {}, []
        # `tidying` always removes the spare files. `undoing` puts the old ones back, unless all goes well.
        with ExitStack() as tidying, ExitStack() as undoing:
            for name, data in files.items():
                with _explained(name):
                    drafts[name] = _spare_name(self._paths[name], tidying)
                    _write(drafts[name], data, like=self._paths[name])
            for name, draft in drafts.items():
                path = self._paths[name]
                with _explained(name):
                    if _put_new(draft, path):
                        undoing.callback(_remove, path)
                        continue
                    # The file may have appeared, or become a campaign, while the answer was worked out.
                    self._check(name, path)
                    if not self._replace:
                        raise _taken(name)
                    with suppress(OSError):
                        os.link(path, earlier := _spare_name(path, tidying))
                        undoing.callback(os.replace, earlier, path)
                    os.replace(draft, path)
                    replaced.append(name)
            undoing.pop_all()
        for name in files:
            _sync_folder(os.path.dirname(self._paths[name]))
        return replaced


def _taken(name: str) -> Refusal:
    return Refusal(
        message("{} already exists; choose another name, or give --replace to write over it", name)
    )


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"cannot write {name}: {error.strerror}") from None


def _is_database(path: str) -> bool:
    with open(path, "rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def _spare_name(path: str, tidying: ExitStack) -> str:
    spare = os.path.join(os.path.dirname(path), f".voidsail-{os.urandom(8).hex()}.new")
    tidying.callback(_remove, spare)
    return spare


def _write(draft: str, data: Contents, *, like: str) -> None:
    """Write a draft that is at no time open to more people than the file that it will replace."""
    earlier = os.stat(like) if os.path.exists(like) else None
    mode = 0o600 if earlier else 0o666
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        file.writelines([data] if isinstance(data, bytes) else data)
        file.flush()
        if earlier:
            if sys.platform != "win32":
                # Anyone may keep the group, but only an administrator the owner.
                with suppress(OSError):
                    os.chown(draft, -1, earlier.st_gid)
                    os.chown(draft, earlier.st_uid, -1)
            os.chmod(draft, stat.S_IMODE(earlier.st_mode))
        os.fsync(file.fileno())
        if sys.platform == "darwin":
            import fcntl

            # On macOS, fsync stops at the drive's cache. Some network drives offer no more than that.
            with suppress(OSError):
                fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


def _put_new(draft: str, path: str) -> bool:
    """Give a draft its name, or return False if that is taken. No other writer can slip in between."""
    try:
        try:
            os.link(draft, path)
        except OSError:
            # Memory sticks and some shared folders have no hard links, so an empty file takes the name.
            open(path, "xb").close()
            with ExitStack() as undoing:
                undoing.callback(_remove, path)
                os.replace(draft, path)
                undoing.pop_all()
    except FileExistsError:
        return False
    return True


def _sync_folder(folder: str) -> None:
    # Windows cannot open a folder, and some file systems cannot sync one.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
