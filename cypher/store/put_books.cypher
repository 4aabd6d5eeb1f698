// Create or update books
UNWIND $rows AS row
MERGE (book:Book {id: row.id})
SET book += row
