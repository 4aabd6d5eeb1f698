// Take back a dismissal, and nothing else; and say whether an imported book is now on nobody's shelves
// The answer is null if there was no dismissal.
MATCH (:Reader {id: $reader})-[dismissal:DISMISSED]->(book:Book {id: $book})
DELETE dismissal
WITH book
RETURN collect(book.source = 'personal' AND NOT EXISTS { (book)<--(:Reader) })[0] AS is_unshelved
