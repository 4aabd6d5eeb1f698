// Join readers to books
UNWIND $rows AS row
MATCH (reader:Reader {id: row.reader}), (book:Book {id: row.book})
CREATE (reader)-[:$(row.type) {rating: row.rating, at: datetime(row.at), review: row.review, abandoned: row.abandoned}]->(book)
