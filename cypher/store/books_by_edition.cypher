// The books behind some $editions and $isbns, each beside the one that names it
CALL () {
  MATCH (edition:Edition)-[:EDITION_OF]->(book) WHERE edition.id IN $editions RETURN edition.id AS name, book
  UNION ALL
  MATCH (edition:Edition)-[:EDITION_OF]->(book) WHERE edition.isbn IN $isbns RETURN edition.isbn AS name, book
  UNION ALL
  MATCH (book:Book) WHERE book.id IN $isbns OR book.id IN $books RETURN book.id AS name, book
}
RETURN collect([name, book.id]) AS rows
