"""Store a small invented library as it lies on disk: `python -m tests.stored.make_library NEW_FILE.tar.xz`.

Run it once for each new format of the graph, and leave the earlier files as they are.
"""

import sys
import tarfile
import tempfile
from pathlib import Path
from unittest.mock import patch

from booklook import readers
from booklook.club import friendships
from booklook.club.invitations import Invitations
from booklook.importing.importer import import_members
from booklook.importing.members import read_members
from booklook.library import Library
from booklook.loading import load
from booklook.reading.books.importer import import_statistics
from booklook.reading.feeds import subscriptions, visits
from booklook.reading.feeds.download import Document
from booklook.reading.feeds.ranking import rank
from booklook.training import train
from booklook_loaders.koreader import read_statistics
from booklook_loaders.load import load as read_files
from tests.importing.exports import goodreads, goodreads_row
from tests.reading import koreader

ANNS_TOKEN = "the-stored-invitation"
FEED = "https://quay.example/feed"
BOOKS = """book,title,author,year,publisher,isbn,series,number,tags
salt,The Salt Year,Ida Marsh,1990,Quay Press,9780000000002,Tides,1,sea|family
ebb,The Long Ebb,Ida Marsh,1992,,,Tides,2,sea
kiln,Kiln Songs,Oto Brandt; Zoë Fell,2001,,,,,poetry
iron,Iron Orbit,Rex Vane,2010,,,,,space
dust,Dust Fleet,Una Holt,2012,,,,,space
moth,A Moth in Winter,Pia Lund,2015,,,,,
007,Seventh Door,Lev Amory,2018,,,,,
"""
RATINGS = """reader,book,rating,state,at,review
ann,salt,5,,2024-01-31,Briny and kind
ann,iron,1,,,
bob,salt,2,abandoned,,
bob,kiln,,read,,
bob,iron,,reading,,
bob,moth,,wants,,
bob,007,,dismissed,,
"""
COAST = {"salt": 5, "ebb": 5, "kiln": 4, "iron": 1, "dust": 1}  # the opposite camp gives six less these stars
RSS = """<rss version="2.0"><channel><title>Quay Notes</title>
<item><guid>1</guid><title>Mending nets</title><description>Twine, needles and patience.</description></item>
<item><guid>2</guid><title>Rocket fuel</title><description>Prices are up again.</description></item>
</channel></rss>"""
KEPT = ["neo4j/data/databases/neo4j", "neo4j/data/transactions/neo4j", "snapshot.npz", "models", "invitations"]


def fill(library, scratch):
    camps = [f"c{n},{book},{stars}\no{n},{book},{6 - stars}\n" for n in range(6) for book, stars in COAST.items()]
    tables = {
        "books": BOOKS,
        "ratings": RATINGS + "".join(camps).replace("\n", ",,,\n"),
        "readers": "reader,age,location\nann,30,Leeds\n",
        "friends": "reader,friend\nann,bob\nbob,ann\nann,c0\n",
    }
    for name, text in tables.items():
        (scratch / f"{name}.csv").write_text(text)
    load(library, read_files(scratch)[0], "the invented files")

    export = scratch / "export.csv"
    export.write_text(goodreads(goodreads_row("Kiln Songs", "Oto Brandt", 4), goodreads_row("Own Diary", rating=5)))
    import_members(library, read_members(export, "cy")[0])
    log = koreader.write(scratch / "log", [("A Moth in Winter", "Pia Lund", koreader.turns(range(1, 101), 0))])
    import_statistics(library, "cy", read_statistics(log))

    graph = library.graph
    friendships.offer(graph, "cy", "ann")
    with patch.object(subscriptions, "download", return_value=Document(RSS.encode(), FEED)):
        subscriptions.add(graph, FEED)
    [nets] = [headline.id for headline in rank(graph, "ann", 2).headlines if headline.title == "Mending nets"]
    visits.set_recording(graph, "ann", True)
    visits.record(graph, "ann", nets, visits.Sitting(seconds=40))
    visits.give_feedback(graph, "ann", nets, True)
    with patch("booklook.club.invitations.new_token", return_value=ANNS_TOKEN):
        Invitations(library.home, library.header().id).issue("ann")
    train(library, "hybrid", {})
    readers.rate(library, "dee", "dust", 4)  # which the model and the cache have not seen


def anonymous(member):
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as home:
        with Library(Path(home)) as library:
            try:
                fill(library, Path(scratch))
            finally:
                library.server.stop()
        with tarfile.open(sys.argv[1], "x:xz") as archive:
            for name in KEPT:  # the accounts stay behind, and BookLook makes a new password
                archive.add(library.home / name, name, filter=anonymous)
