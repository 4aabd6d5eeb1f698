// Place books in their series
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (series:Series {name: row.series})
CREATE (book)-[:IN_SERIES {number: row.number}]->(series)
