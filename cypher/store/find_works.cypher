// The work behind each of $ids that names an edition and no book
MATCH (edition:Edition)-[:EDITION_OF]->(book)
WHERE edition.id IN $ids AND NOT EXISTS { (:Book {id: edition.id}) }
RETURN edition.id AS edition, book.id AS book
