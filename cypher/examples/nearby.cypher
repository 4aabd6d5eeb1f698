// A reader and a book that share a square with $reader or with $book, whichever is not null
// The one of the start's own kind is two opinions away from it, and the other is three.
CALL () {
  MATCH (start:Reader {id: $reader}) RETURN start
  UNION
  MATCH (start:Book {id: $book}) RETURN start
}
MATCH (start)-[:LOVES|HATES]-(near)
WITH start, near ORDER BY COUNT { (near)--() } DESC, near.id LIMIT 20
MATCH (near)-[:LOVES|HATES]-(across) WHERE across <> start
WITH start, across, collect(near) AS between ORDER BY size(between) DESC, across.id LIMIT 20
OPTIONAL MATCH (across)-[:LOVES|HATES]-(far) WHERE [far] <> between
WITH start, far, count(*) AS squares, collect(across.id)[0] AS across
ORDER BY far IS NULL, EXISTS { (start)--(far) }, far.title IS NULL, squares DESC, far.id LIMIT 1
RETURN min(CASE WHEN start:Reader THEN across ELSE far.id END) AS reader,
       min(CASE WHEN start:Reader THEN far.id ELSE across END) AS book
