// The year of the newest book, leaving out those from the source $without
MATCH (book:Book) WHERE book.source <> $without
RETURN max(book.year) AS year
