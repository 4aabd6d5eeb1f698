import gc
import sys
from contextlib import suppress
from typing import Annotated

import typer

from booklook.cli.arguments import AsJson, ModelName, open_library, text
from booklook.cli.printing import print_json, print_table, say
from booklook.errors import BookLookError
from booklook.progress import note
from booklook.web.limits import READER_RATE, USUAL_HOST, USUAL_PORT

app = typer.Typer()

Url = Annotated[
    str | None, typer.Option(envvar="BOOKLOOK_URL", help="Where readers reach it, as https://books.example.org.")
]


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = USUAL_PORT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = USUAL_HOST,
    url: Url = None,
    model: ModelName = None,
    rate: Annotated[int, typer.Option(min=0, help="Requests a second for each reader; 0 is no limit.")] = READER_RATE,
    operator_rate: Annotated[int, typer.Option(min=0, help="The same for the operator.")] = 0,
    link: Annotated[bool, typer.Option(help="Print the operator's link, if stdout is a terminal.")] = True,
) -> None:
    """Serve the API and the readers' pages, until Ctrl-C."""
    from booklook.club.invitations import new_token
    from booklook.web.app import create_app
    from booklook.web.backend import Backend
    from booklook.web.log import start_log
    from booklook.web.refresher import refreshing_feeds
    from booklook.web.server import http_server, listen
    from booklook.web.site import Site, loopback_url, origin_of, remember_url

    start_log()
    gc.set_threshold(50_000)  # sooner than a short command, or failed requests would pile up
    with listen(host, port) as socket, open_library() as library:
        site = Site(origin_of(url) if url else loopback_url(host, socket.getsockname()[1]), rate, operator_rate)
        with Backend(library, model) as backend, refreshing_feeds(backend):
            token = new_token()
            server = http_server(create_app(backend, site, token))
            remember_url(library.home, site.url)
            if not backend.service.model_name:
                note(f"There is no model yet. Lists will appear when `booklook train {model or 'hybrid'}` has run.")
            if site.is_exposed:
                note("Tokens cross the network unencrypted. Outside a network that you trust, use a proxy with https.")
            note(f"Serving {site.url}. `booklook invite READER` makes a reader's link. Ctrl-C stops.")
            if link and sys.stdout.isatty():
                print(f"The operator's link, good until this stops: {site.link(token)}", flush=True)
            else:
                note("The operator's link is not printed. `booklook invite --operator` makes one.")
            with suppress(KeyboardInterrupt):
                server.run([socket])


@app.command()
def invite(
    reader: Annotated[str | None, typer.Argument(metavar="[READER]", parser=text, help="They may be new.")] = None,
    operator: Annotated[bool, typer.Option("--operator", help="A lasting link that can do everything.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="End all their links, at once.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before inviting a reader who exists.")] = False,
    url: Url = None,
    as_json: AsJson = False,
) -> None:
    """Make a link that acts as one reader, or revoke theirs."""
    if (reader is not None) == operator:
        raise typer.BadParameter("give either a READER or --operator.")

    from booklook.club.enrolment import ReaderExistsError, enrol_invitee
    from booklook.club.invitations import Invitations
    from booklook.web.site import Site, last_url, origin_of

    who = "the operator" if reader is None else repr(reader)
    with open_library() as library:
        site = Site(origin_of(url) if url else last_url(library.home))
        invitations = Invitations(library.home, library.header(allow_partial=True).id)
        if revoke:
            if not (ended := invitations.revoke(reader)):
                raise BookLookError(
                    f"There is no link for {who}, so nothing changed. `booklook invitations` lists them."
                )
            (note if as_json else say)(f"Links revoked for {who}: {ended}.")
            if as_json:
                print_json({"reader": reader, "revoked": ended})
            return
        if reader is not None:
            try:
                enrol_invitee(library, reader, allow_existing=yes)
            except ReaderExistsError as error:
                if not (sys.stdin and sys.stdin.isatty()):
                    raise BookLookError(f"{error} To make the link, add --yes.") from None
                typer.confirm(f"{error} Make the link?", abort=True, err=True)
                enrol_invitee(library, reader, allow_existing=True)
        token = invitations.issue(reader)
    note(f"Whoever has this link acts as {who}. It cannot be shown again.")
    if as_json:
        print_json({"reader": reader, "token": token, "link": site.link(token)})
    else:
        say(site.link(token))


@app.command()
def invitations(as_json: AsJson = False) -> None:
    """Who has a link, and how many."""
    from booklook.club.invitations import Invitations

    with open_library() as library:
        holders = Invitations(library.home, library.header(allow_partial=True).id).holders()
    if as_json:
        print_json([{"reader": reader, "links": links} for reader, links in holders])
    elif holders:
        print_table([{"reader": reader or "(the operator)", "links": links} for reader, links in holders])
    else:
        note("Nobody has a link. `booklook invite READER` makes one.")
