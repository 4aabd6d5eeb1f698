// Every edition, with its work
MATCH (edition:Edition)-[:EDITION_OF]->(book)
RETURN collect([edition.id, edition.isbn, book.id]) AS rows
