// A book's nearest neighbours, as `booklook analyse` found them
// $book: a book's id
// It needs a run of `booklook analyse`, and a book that shares two lovers with another.
//
// Similarity is the readers who love both books, as a share of those who love either.
MATCH (book:Book {id: $book})
UNWIND range(0, size(coalesce(book.neighbours, [])) - 1) AS place
MATCH (neighbour:Book {id: book.neighbours[place]})
RETURN neighbour.id AS book, neighbour.title AS title,
       [(author)-[:WROTE {position: 0}]->(neighbour) | author.name][0] AS author,
       book.similarities[place] AS similarity, neighbour.community AS community
ORDER BY place
