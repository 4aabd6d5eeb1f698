// Create editions, each with its work
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
CREATE (:Edition {id: row.id, isbn: row.isbn})-[:EDITION_OF]->(book)
