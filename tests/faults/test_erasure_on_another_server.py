from booklook.cli import run
from booklook.loading import load
from booklook.web.backend import Backend
from tests.service.village import village
from tests.web.club import serving


def test_no_deadline_is_promised(library, capfd):
    load(library, village(), "the village")
    assert run(["forget", "cy"]) == 0
    assert "copy the database into a new store" in capfd.readouterr().err
    with Backend(library) as backend, serving(backend) as club:
        bob = club.reader("bob")
        for page in (bob.get("/data"), bob.post("/forget", data={"sure": "on"})):
            assert "rewrites the database" in page.text
            assert "within a day" not in page.text
