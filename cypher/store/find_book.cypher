// The book with this id, or else the works of the editions with this id or one of these ISBNs
CALL () {
  MATCH (book:Book {id: $id}) RETURN book, 1 AS choice
  UNION
  MATCH (:Edition {id: $id})-[:EDITION_OF]->(book) RETURN book, 2 AS choice
  UNION
  MATCH (edition:Edition)-[:EDITION_OF]->(book) WHERE edition.isbn IN $isbns RETURN book, 3 AS choice
  UNION
  MATCH (book:Book) WHERE book.id IN $isbns RETURN book, 3 AS choice
}
WITH choice, collect(book.id) AS books
RETURN books ORDER BY choice LIMIT 1
