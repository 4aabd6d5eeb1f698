// Credit books to their authors
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (author:Author {name: row.author})
MERGE (author)-[wrote:WROTE]->(book)
SET wrote.position = row.position
