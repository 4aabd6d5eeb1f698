import pytest

from booklook.errors import BookLookError, ForbiddenError, NotFoundError
from booklook.lists.filters import Filters
from booklook.lists.guests import Guest
from booklook.recommender import Recommender
from booklook.training import train
from tests.service.village import offered, shelve

NAMED = Filters(among=("diary", "sol"))


def places_that_tell_of_the_diary(service, viewer, friend):
    def said(call, *arguments, **options):
        try:
            return repr(call(*arguments, **{"viewer": viewer} | options))
        except BookLookError as error:
            return str(error)

    pick = {"max_read": 1, "members": [viewer, friend]}
    answers = {
        "list": said(service.recommend, viewer),
        "list for the operator": said(service.recommend, viewer, viewer=None),
        "named list": said(service.recommend, viewer, filters=NAMED),
        "guest's list": said(service.recommend, Guest(("emma",)), filters=NAMED),
        "guest's anchor": said(service.recommend, Guest(("diary",))),
        "pick": said(service.pick, **pick),
        "named pick": said(service.pick, **pick, filters=NAMED),
        "pick for the operator": said(service.pick, **pick, filters=NAMED, viewer=None),
        "search": said(service.search, "diary"),
        "id": said(service.resolve, "id:diary"),
        "nearest": said(service.resolve, "secret"),
        "describe": said(service.describe, ["diary"]),
        "similar": said(service.similar, "Emma"),
        "explain": said(service.explain, viewer, "id:diary", viewer=None),
    }
    places = {place for place, answer in answers.items() if "Secret Diary" in answer}
    telling = {
        "tags": ("secret", said(service.recommend, viewer, filters=Filters(tags=("secrets",))).partition(".")[2]),
        "year": ("2000", said(service.recommend, viewer, filters=Filters(since=2001))),
    }
    return places | {place for place, (sign, answer) in telling.items() if sign in answer}, {*answers, *telling}


def test_a_book_is_hidden_while_few_readers_have_it_whatever_the_cache_says(service, library):
    assert places_that_tell_of_the_diary(service, "bob", "ann")[0] == set()
    assert "diary" in set(Recommender.open(library).recommend("bob")["book"])  # the command line is the operator's
    assert [service.resolve("Secret Diary", viewer=viewer).loves for viewer in ("ann", None)] == [1, 0]
    assert [book.book for book in service.search("secret diary", 1, viewer="ann")] == ["diary"]
    with pytest.raises(NotFoundError) as hidden:
        service.shortlist(["id:diary"], viewer="bob")
    with pytest.raises(NotFoundError) as missing:
        service.shortlist(["id:dairy"], viewer="bob")
    assert str(hidden.value) == str(missing.value).replace("dairy", "diary")

    for index in range(6):
        shelve(library, f"p{index}", "LOVES", "diary")
    found, everywhere = places_that_tell_of_the_diary(service, "bob", "ann")
    assert found == everywhere

    train(library, "hybrid", {})
    service.refresh()
    assert "diary" in offered(service, "dee")
    for index in range(3):
        library.graph.write("store/unrate", reader=f"p{index}", book="diary")
    assert places_that_tell_of_the_diary(service, "bob", "ann")[0] == set()
    assert len(offered(service, "dee", top=3)) == 3
    assert "diary" not in offered(service, "dee")


def test_only_mutual_friends_are_named_or_picked_with(service, library):
    [offer] = service.recommend("ann", viewer=None, filters=Filters(among=("mill",)))
    assert "Your friend bob loved it." in offer.reason
    case = service.explain("ann", "Middlemarch", viewer="ann")
    assert (case.evidence.friends_who_loved, case.evidence.friends_who_did_not) == (["bob"], [])
    assert list(case.squares) == ["everyone"]
    assert (case.verdict.love, case.evidence.reason()) == (offer.love, offer.reason)
    assert "dee didn't" in Recommender.open(library).recommend("ann").set_index("book")["reason"]["mill"]

    for members in (["ann", "cy"], ["ann", "dee"], ["ann", "nobody at all"], ["bob", "cy"]):
        with pytest.raises(ForbiddenError, match="you and your friends"):
            service.pick(members, viewer="ann")
    with pytest.raises(ForbiddenError):
        service.recommend("ann", viewer="bob")
    with pytest.raises(ForbiddenError):
        service.explain("ann", "Dune", viewer="bob")
    with pytest.raises(NotFoundError, match="no reader"):
        service.recommend("nobody at all", viewer=None)
