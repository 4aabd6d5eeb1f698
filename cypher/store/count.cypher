// How much the library holds
RETURN COUNT { (:Reader) } AS readers,
       COUNT { (:Book) } AS books,
       COUNT { ()-[:LOVES]->() } AS loves,
       COUNT { ()-[:HATES]->() } AS hates,
       COUNT { ()-[:FRIEND_OF]->() } AS friendships
