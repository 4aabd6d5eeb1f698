// Tag books
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (tag:Tag {name: row.tag})
CREATE (book)-[:TAGGED]->(tag)
