// Put a book on the to-read pile, unless the reader has read or begun it; and say what joined the two before
// A review stays.
MATCH (reader:Reader {id: $reader}), (book:Book {id: $book})
OPTIONAL MATCH (reader)-[old]->(book)
WITH reader, book, old, type(old) AS was, old.review AS review
CALL (reader, book, old, was, review) {
  WITH * WHERE was IS NULL OR was = 'DISMISSED'
  DELETE old
  CREATE (reader)-[:WANTS {at: datetime.truncate('microsecond', datetime.realtime('Z')), review: review}]->(book)
}
RETURN was
