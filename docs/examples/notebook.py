import booklook

with booklook.open() as library:
    print(library.queries()[["name", "purpose"]])
    print(library.query("ranked-books", top=3))

    # A reader or book that is left out gets an example from the library.
    twins = library.query("twins-and-opposites", top=3)
    reader = library.reader(twins.attrs["parameters"]["reader"])
    print(library.recommend(reader.id, top=3)[["title", "love", "reason"]])  # after `booklook train`

    twin = library.reader(twins["reader"][0])
    for book in set(reader.loves) & set(twin.loves):
        print(book.title, [author.name for author in book.authors], reader.loves.get(book, "rating"))
