// The relationship from a reader to a book; and, if an import added the book, the rows that would recreate it
// The neighbours from `analyse` are left out, as they can name a book that is deleted in the meantime.
MATCH (:Reader {id: $reader})-[shelved]->(book:Book {id: $book})
RETURN shelved {.*, type: type(shelved), at: toString(shelved.at)} AS record,
       CASE WHEN book.source = 'personal' THEN {
         put_books: [book {.*, neighbours: null, similarities: null}],
         put_wrote: [(author)-[wrote:WROTE]->(book) | {book: book.id, author: author.name, position: wrote.position}],
         put_in_series: [(book)-[volume:IN_SERIES]->(series) | {book: book.id, series: series.name, number: volume.number}],
         put_editions: [(edition)-[:EDITION_OF]->(book) | {book: book.id, id: edition.id, isbn: edition.isbn}],
         put_tagged: [(book)-[:TAGGED]->(tag) | {book: book.id, tag: tag.name}]
       } END AS book_rows
