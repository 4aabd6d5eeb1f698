// Add a reader who has rated some books since the last training
CREATE (reader:Reader {id: $reader, source: 'generic'})
WITH reader
CALL (reader) {
  MATCH (book:Book) WHERE book.id IN $loves CREATE (reader)-[:LOVES {rating: $high}]->(book)
}
CALL (reader) {
  MATCH (book:Book) WHERE book.id IN $hates CREATE (reader)-[:HATES {rating: $low}]->(book)
}
