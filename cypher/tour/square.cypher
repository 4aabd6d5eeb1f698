// One square from a reader to a book
// $reader: a reader's id
// $book: a book's id
MATCH path = (:Reader {id: $reader})-[:LOVES|HATES]->(shared)
             <-[:LOVES|HATES]-(neighbour)-[:LOVES|HATES]->(:Book {id: $book})
RETURN path LIMIT 1
