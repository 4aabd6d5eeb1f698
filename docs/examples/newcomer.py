import pandas as pd

from booklook.api import fit
from booklook.invented import invent_library

library = invent_library()
model = fit("hybrid", library)

shelf = pd.DataFrame({"reader": "newcomer", "book": library.books["book"][:3], "rating": [5, 4, 1]})
print(model.recommend("newcomer", top=5, caution=4, ratings=shelf))
