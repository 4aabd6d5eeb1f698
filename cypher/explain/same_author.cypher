// For each of some books, the reader's most telling other book by its first author: the last that they loved before
// it in its series, or else their favourite, or else one that they didn't love
// $places: by id, the place of each of the reader's books: those they loved, then the rest, the best rated first.
// $loved: how many they loved.  $books: a list of book ids.
MATCH (book:Book)<-[:WROTE {position: 0}]-(author)-[:WROTE]->(other)
WHERE book.id IN $books AND $places[other.id] IS NOT NULL
WITH *, $places[other.id] < $loved AS loved,
     [(book)-[own:IN_SERIES]->()<-[place:IN_SERIES]-(other) WHERE place.number < own.number | place.number][0] AS earlier
WITH * ORDER BY loved DESC, coalesce(earlier, -1) DESC, $places[other.id]
WITH book, author, collect({other: other, loved: loved, is_earlier: earlier IS NOT NULL})[0] AS best
RETURN book.id AS book, author.name AS author, best.other.id AS other, best.other.title AS title,
       best.loved AS loved, best.is_earlier AS is_earlier
