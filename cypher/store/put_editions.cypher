// Create or update editions, each with its work; an edition never moves to another
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (edition:Edition {id: row.id})
SET edition.isbn = row.isbn
WITH edition, book WHERE NOT EXISTS { (edition)-[:EDITION_OF]->() }
CREATE (edition)-[:EDITION_OF]->(book)
