"""Look after a library as a whole."""

from collections.abc import Callable
from typing import Any

from booklook.club import invitations
from booklook.errors import BookLookError
from booklook.graph.header import read_header
from booklook.graph.store_copy import rewrite_store
from booklook.graph.transaction_log import Damage
from booklook.library import Library


def status(library: Library) -> dict[str, Any]:
    facts: dict[str, Any] = {"folder": str(library.home), "models": library.trained_models()}
    if library.server:
        library.server.require_intact_logs()
        if library.server.get_erasure_request_time() is not None:
            facts["erasure"] = "pending"
        if not library.server.process():
            return facts | {"server": "stopped"}
    graph = library.graph
    facts |= {"server": "running", "uri": graph.address.uri.rpartition("@")[2], "username": graph.address.username}
    if library.server:
        facts["password_file"] = str(library.server.password_file)
    if header := read_header(graph):
        facts |= graph.read("store/count")[0].data()
        facts |= {"scale": header.scale and str(header.scale), "unfinished_loads": header.unfinished_loads}
    return facts


def erase(library: Library) -> None:
    """Delete what BookLook stored, and nothing else that the folder holds."""
    server = library.own_server()
    with library.rebuild_lock():
        library.disconnect()
        library.delete_snapshot()
        invitations.erase_invitations(library.home)
        for file in library.models_folder.glob("[a-z]*.npz"):  # a newer BookLook's too
            file.unlink()
        server.erase()


def erase_deleted_data(library: Library) -> bool:
    """Rewrite the store if its files hold deleted data, and return whether they did. That stops the server."""
    server = library.own_server()
    if server.get_erasure_request_time() is None:
        return False
    with library.rebuild_lock():  # a load, an import or an analysis finishes first
        if server.get_erasure_request_time() is None:  # another process has done it meanwhile
            return False
        server.require_intact_logs()
        library.disconnect()
        for draft in (library.home / invitations.FOLDER).glob("*/*.draft"):  # from a killed `invite`
            draft.unlink(missing_ok=True)
        try:
            rewrite_store(server)
        except (BookLookError, OSError) as error:
            raise BookLookError(
                "Deleted data is still in Neo4j's files, as the store could not be rewritten. Nothing is lost. "
                f"Check that the disk has room for a second copy, and run `booklook db stop` again. Cause: {error}"
            ) from error
    return True


def repair_logs(library: Library, confirm: Callable[[list[str]], None]) -> bool:
    """Truncate the damaged logs, if there are any, unless `confirm` raises. It is given a line about each loss."""
    server = library.own_server()
    if not (damages := server.find_log_damage()):
        return False
    confirm([_describe_loss(damage) for damage in damages])
    with library.rebuild_lock():
        library.delete_snapshot()  # it may hold the writes that are lost
        server.repair()
    library.graph.read("store/get_library")  # fails unless the database has opened
    return True


def _describe_loss(damage: Damage) -> str:
    location = f"{damage.file} is damaged at byte {damage.offset:,}."
    if damage.last_intact is None:
        return f"{location} It holds only checkpoints, so truncating it loses no write."
    if damage.file.parent.name == "system":
        return f"{location} Changes to Neo4j's accounts after {damage.last_intact.time} will be lost."
    count = f" (at least {damage.lost_count:,})" if damage.lost_count else ""
    return (
        f"{location} Every transaction after {damage.last_intact.time} will be lost{count}. "
        "Ratings and uploads made since then will be gone, and readers, "
        "books and reading records deleted since then may return: delete them again."
    )


def keep_partial(library: Library) -> list[str]:
    """Count every unfinished load as finished, and name them."""
    with library.rebuild_lock():
        if loads := library.header(allow_partial=True).unfinished_loads:
            library.graph.create_schema()  # an interrupted first load may not have got that far
            library.graph.write("store/finish_loads", paths=loads)
    return loads
