// A reader's shelves: what they loved, hated, read and want to read
// $reader: a reader's id
// $top: how many books from each shelf (default 10)
// It needs a reader who has shelved a book.
//
// The strongest opinions come first, and then the most read books. An abandoned book is a hate, whatever its rating.
MATCH (reader:Reader {id: $reader})
UNWIND ['LOVES', 'HATES', 'READ', 'READING', 'WANTS', 'DISMISSED'] AS shelf
CALL (reader, shelf) {
  MATCH path = (reader)-[shelved]->(book) WHERE type(shelved) = shelf
  RETURN shelved, book, path
  ORDER BY CASE shelf WHEN 'LOVES' THEN -shelved.rating ELSE shelved.rating END,
           COUNT { (book)<-[:LOVES|HATES|READ]-() } DESC, book.id
  LIMIT $top
}
RETURN toLower(shelf) AS shelf, shelved.rating AS rating, shelved.abandoned AS abandoned, book.id AS book,
       book.title AS title, [(author)-[:WROTE {position: 0}]->(book) | author.name][0] AS author, path
