// Every book's id, in one record
MATCH (book:Book)
RETURN collect(book.id) AS ids
