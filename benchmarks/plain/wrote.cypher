// Credit books to their authors
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (author:Author {name: row.author})
CREATE (author)-[:WROTE {position: row.position}]->(book)
