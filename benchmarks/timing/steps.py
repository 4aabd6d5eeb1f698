"""Everything that is timed, in order. `interfaces.py` says how each action is written, and `inputs.py` has the $names.

`fetch` is left out, as it is a download before `load` and `train`; and so is `browser`, which only opens a page.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from string import Template

from feeds import READ, SKIPPED

from booklook import readers
from booklook.club.enrolment import enrol_invitee
from booklook.errors import BookLookError
from booklook.exploring.named_queries import NamedQuery, named_queries
from booklook.models.registry import MODELS
from booklook.reading.feeds import subscriptions, visits
from timing.inputs import Inputs

SUBJECTS = {"reader", "book", "books", "title"}


@dataclass(frozen=True)
class Step:
    interface: str
    name: str
    action: str
    repeat_for: float = 0.3  # seconds, after a first run that warms it; 0 runs it once
    before: Callable[[Inputs], object] | None = None  # these two surround each run, and are not timed
    after: Callable[[Inputs], object] | None = None
    readers: str | None = None  # the $name of the file that it makes lists for

    @property
    def has_extreme(self) -> bool:
        return bool(SUBJECTS.intersection(Template(self.action).get_identifiers()))


cli, python, http, cypher = (partial(Step, interface) for interface in ("CLI", "Python", "HTTP", "Cypher"))


def once(make: Callable[..., Step], name: str, action: str, **options: object) -> Step:
    return make(name, action, repeat_for=0, **options)


def named_query(query: NamedQuery) -> Step:
    subjects = "".join(f", {each.name}=${each.name}" for each in query.parameters if each.subject)
    action = f"graph.read({query.file!r}, **{query.defaults!r}{subjects})"
    return cypher(query.name, action) if subjects else once(cypher, query.name, action)


def want(inputs: Inputs) -> None:
    readers.want(inputs.library, inputs.reader, inputs.book)


def unshelve(inputs: Inputs) -> None:
    with suppress(BookLookError):  # the step may have failed
        readers.unrate(inputs.library, inputs.reader, inputs.book)


def befriend(inputs: Inputs) -> None:
    readers.befriend(inputs.library, inputs.reader, inputs.other_reader)


def unfriend(inputs: Inputs) -> None:
    with suppress(BookLookError):
        readers.unfriend(inputs.library, inputs.reader, inputs.other_reader)


def enrol_newcomer(inputs: Inputs) -> None:
    enrol_invitee(inputs.library, inputs.newcomer, allow_existing=True)


def add_feed(inputs: Inputs) -> None:
    if not subscriptions.all_feeds(inputs.library.graph):
        subscriptions.add(inputs.library.graph, str(inputs.feed))


def visit_items(inputs: Inputs) -> None:
    add_feed(inputs)
    graph = inputs.library.graph
    for reader in (inputs.reader, inputs.other_reader):
        visits.set_recording(graph, reader, True)
        for place, item in enumerate(graph.read("reading/unread_items", reader=reader, limit=10)[0]["ids"]):
            visits.record(graph, reader, item, READ if place % 2 else SKIPPED)
            visits.give_feedback(graph, reader, item, bool(place % 2))


LOAD = once(cli, "load", "load $files")
START = once(cli, "db start", "db start")
TRAIN = once(cli, "train hybrid", "train hybrid")
FIRST_LIST = once(cli, "first list", "recommend $other_reader")
RECOMMEND = cli("recommend", "recommend $reader", repeat_for=4)
BATCH = once(cli, "batch recommend", "recommend --readers $batch --output $output", readers="batch")
BULK = once(cli, "bulk lists", "recommend --readers $bulk --output $output", readers="bulk")
PYTHON_BULK = once(
    python, "bulk lists", "asked = pd.read_csv($bulk, dtype=str)\nnotebook.recommend(asked)", readers="bulk"
)
AFTER_ANALYSE = [query for query in named_queries().values() if "booklook analyse" in query.needs]
OTHER_MODELS = [name for name in MODELS if name not in ("hybrid", "anr", "cbt", "kscbt")]

GROUPS = {
    "core": [LOAD, TRAIN, FIRST_LIST, RECOMMEND, BATCH, BULK, PYTHON_BULK],
    "answers": [
        cli("recommend for a guest", "recommend --love $book --hate $other_book"),
        cli("recommend from to-read", "recommend $reader --from to-read", before=want, after=unshelve),
        cli("pick", "pick $reader $other_reader"),
        cli("explain", "explain $reader $book"),
        cli("squares", "squares $reader $book"),
        cli("similar", "similar $book"),
        cli("search", "search $title"),
        cli("query", "query twins-and-opposites --param reader=$reader"),
        cli("rate", "rate $reader $book $rating", after=unshelve),
        cli("unrate", "unrate $reader $book", before=want),
        cli("want", "want $reader $book", after=unshelve),
        cli("dismiss", "dismiss $reader $book", after=unshelve),
        cli("befriend", "befriend $reader $other_reader", after=unfriend),
        cli("unfriend", "unfriend $reader $other_reader", before=befriend),
        cli("invite", "invite $reader --yes"),
        cli("export a reader", "export $output --reader $reader"),
        once(cli, "invitations", "invitations"),
        once(cli, "db status", "db status"),
        once(cli, "predict", "predict $pairs --output $output"),
        once(cli, "squares in bulk", "squares --pairs $pairs --output $output"),
        python("open", "booklook.open(home).close()"),
        python("recommend", "notebook.recommend($reader)"),
        python("query", "notebook.query('twins-and-opposites', reader=$reader)"),
        python("reader", "list(notebook.reader($reader).loves)"),
        python("book", "list(notebook.book($book).loved_by)"),
        *(named_query(query) for query in named_queries().values() if query not in AFTER_ANALYSE),
        http("health", "GET /health"),
        http("recommend", "GET /api/recommendations?reader=$reader"),
        http("recommend, no reasons", "GET /api/recommendations?reader=$reader&reasons=false"),
        http("recommend for a guest", "GET /api/guest-recommendations?love=$book&hate=$other_book"),
        http("pick", "GET /api/picks?member=$reader&member=$other_reader"),
        http("explain", "GET /api/explanation?reader=$reader&book=$book"),
        http("similar", "GET /api/similar?book=$book"),
        http("search", "GET /api/search?text=$title"),
        http("starters", "GET /api/starters"),
        http("shelf", "GET /api/shelf?reader=$reader"),
        http("rate", 'PUT /api/ratings?reader=$reader {"book": $book, "rating": $rating}', after=unshelve),
        http("want", 'PUT /api/shelf?reader=$reader {"book": $book, "state": "wants"}', after=unshelve),
        http("unrate", "DELETE /api/shelf?reader=$reader&book=$book", before=want),
        http("friends", "GET /api/friends?reader=$reader"),
        http("befriend", "PUT /api/friends?reader=$reader&friend=$other_reader"),
        http("unfriend", "DELETE /api/friends?reader=$reader&friend=$other_reader", before=befriend),
        http("invite", "POST /api/invitations?reader=$reader&confirm=true"),
        http("revoke", "DELETE /api/invitations?reader=$reader"),
        http("export a reader", "GET /api/export?reader=$reader"),
        http("metrics", "GET /metrics"),
        http("list page", "GET /?reader=$reader"),
        http("why page", "GET /why?reader=$reader&book=$book"),
        http("pile page", "GET /pile?reader=$reader", before=want, after=unshelve),
        http("shelves page", "GET /shelves?reader=$reader"),
        http("search page", "GET /search?reader=$reader&text=$title"),
        http("start page", "GET /start?reader=$reader"),
        http("friends page", "GET /friends?reader=$reader"),
        http("data page", "GET /data?reader=$reader"),
        http("desk page", "GET /desk"),
    ],
    "reading": [
        once(cli, "feeds add", "reading feeds add $feed"),
        once(cli, "feeds list", "reading feeds list"),
        once(cli, "feeds refresh", "reading feeds refresh", before=add_feed),
        once(cli, "reading evaluate", "reading evaluate", before=visit_items),
        once(cli, "reading import", "reading import $page_turns --reader $newcomer", before=enrol_newcomer),
        http("feeds page", "GET /feeds?reader=$reader", before=add_feed),
        http("item page", "GET /feeds/item?reader=$reader&item=$item", before=add_feed),
        http("record page", "GET /feeds/record?reader=$reader"),
        once(cli, "feeds remove", "reading feeds remove $feed", before=add_feed),
    ],
    "long": [
        once(cli, "db stop", "db stop"),
        START,
        once(cli, "export", "export $output"),
        once(cli, "import", "import $export --reader $newcomer"),
        once(cli, "forget", "forget $newcomer", before=enrol_newcomer),
        once(python, "serve, start and stop", "with ScratchLibrary(home).serving(): pass"),
        once(http, "import", "POST /api/import?reader=$newcomer @$export"),
        once(http, "forget", "DELETE /api/reader?reader=$newcomer", before=enrol_newcomer),
        once(cli, "load again", "load $files"),
        *(once(cli, f"train {name}", f"train {name}") for name in OTHER_MODELS),
        *(once(cli, f"train {name}", f"train {name} --source $source") for name in ("cbt", "kscbt")),
        once(cli, "units", "units"),
        once(cli, "evaluate", "evaluate --report $output"),
        once(python, "fit hybrid", "fit('hybrid', $files)"),
        once(python, "predict", "model = fit('svd', $files)\nmodel.predict($pairs)"),
        once(python, "evaluate", "evaluate($files, ['svd', 'ease'])"),
        once(cli, "analyse", "analyse"),
        *map(named_query, AFTER_ANALYSE),
    ],
    # These bring their own data, so they run with the first library only.
    "apart": [
        once(cli, "demo", "demo"),
        once(python, "fit anr", "fit('anr', $reviews, device='cpu', pretraining=1, epochs=1)"),
    ],
}
