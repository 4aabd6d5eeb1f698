// Place books in their series
UNWIND $rows AS row
MATCH (book:Book {id: row.book})
MERGE (series:Series {name: row.series})
MERGE (book)-[place:IN_SERIES]->(series)
SET place.number = row.number
