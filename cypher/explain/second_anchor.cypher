// For each book and a book that the reader loved: the hated book that best narrows its like-minded readers
// $hates: the ids of the books that the reader hated.  $reader: the one reader whose verdicts do not count.
// $pairs: a list of {book, anchor}.  $fewest: the fewest loves worth quoting.  $viewer: as in store/find_ids.cypher.
WITH COLLECT { MATCH (hated:Book) WHERE hated.id IN $hates RETURN hated } AS own_hates
UNWIND $pairs AS pair
MATCH (book:Book {id: pair.book}), (anchor:Book {id: pair.anchor})
CALL (own_hates, book, anchor) {
  // Without the join, each of the anchor's lovers would have their whole shelf searched for the book.
  MATCH (anchor)<-[:LOVES]-(neighbour)-[verdict:LOVES|HATES]->(book) USING JOIN ON neighbour
  WITH DISTINCT neighbour, verdict:LOVES AS is_love
  WHERE neighbour.id <> $reader
  WITH *, toInteger(NOT neighbour.id IN $viewer.friends) AS is_stranger
  MATCH (neighbour)-[:HATES]->(second)
  WHERE second IN own_hates AND second <> book
  WITH second, count(CASE WHEN is_love THEN 1 END) AS loved, count(CASE WHEN NOT is_love THEN 1 END) AS hated,
       sum(is_stranger) AS strangers
  WHERE loved >= $fewest AND strangers >= $viewer.min_strangers
  RETURN second, loved, hated
  ORDER BY second.title IS NULL, (loved - hated) / sqrt(loved + hated) DESC, second.id LIMIT 1
}
RETURN book.id AS book, second.id AS anchor, second.title AS title, false AS reader_loved, loved, hated
