// Put one book, which may be new, on a reader's shelves
MERGE (reader:Reader {id: $reader})
MERGE (book:Book {id: $book})
ON CREATE SET book.title = $title
MERGE (author:Author {name: $author})
MERGE (author)-[:WROTE]->(book)
MERGE (reader)-[shelved:$($type)]->(book)
SET shelved.rating = $rating
