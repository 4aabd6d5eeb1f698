import pandas as pd

from booklook.api import fit

ratings = pd.DataFrame(
    {
        "reader": ["ann", "ann", "ann", "bob", "bob", "bob", "cy", "cy"],
        "book": ["emma", "pers", "dune", "emma", "dune", "sol", "emma", "dune"],
        "rating": [5, 5, 2, 1, 5, 4, 5, 1],
    }
)
books = pd.DataFrame({"book": ["emma", "pers", "dune", "sol"], "title": ["Emma", "Persuasion", "Dune", "Solaris"]})

model = fit("svd", ratings, books=books, factors=2)
print(model.recommend(["cy"], top=2))
print(model.predict(pd.DataFrame({"reader": "cy", "book": ["pers", "sol"]})))
