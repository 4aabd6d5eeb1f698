// One row's book: by its Goodreads id, or its ISBN, or its title and author
CALL () {
  MATCH (:Edition {id: $edition})-[:EDITION_OF]->(book) RETURN book
  UNION
  MATCH (:Edition {isbn: $isbn})-[:EDITION_OF]->(book) RETURN book
  UNION
  MATCH (:Author {name: $author})-[:WROTE]->(book {title: $title}) RETURN book
}
RETURN book.id AS book LIMIT 1
