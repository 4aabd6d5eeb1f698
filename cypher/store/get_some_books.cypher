// What a Snapshot needs to know about $books: their rows of the books, authors and tags tables
WITH COLLECT { MATCH (book:Book) WHERE book.id IN $books RETURN book } AS found
RETURN COLLECT {
         UNWIND found AS book OPTIONAL MATCH (book)-[place:IN_SERIES]->(series)
         RETURN book {book: book.id, .title, .year, .publisher, .source,
                      series: series.name, number: coalesce(place.number, book.number)}
       } AS books,
       COLLECT {
         UNWIND found AS book MATCH (author)-[wrote:WROTE]->(book)
         RETURN {book: book.id, author: author.name, position: wrote.position}
       } AS authors,
       COLLECT { UNWIND found AS book MATCH (book)-[:TAGGED]->(tag) RETURN {book: book.id, tag: tag.name} } AS tags
