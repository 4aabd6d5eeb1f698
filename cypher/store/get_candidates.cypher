// What matching needs to know about $books, the most read first
MATCH (book:Book) WHERE book.id IN $books
OPTIONAL MATCH (book)-[place:IN_SERIES]->(series)
WITH book, place, series ORDER BY COUNT { (book)<--() } DESC, book.id
RETURN collect([book.id, book.title, book.original_title, book.year, series.name, coalesce(place.number, book.number),
                book.source, [(author)-[wrote:WROTE]->(book) | [wrote.position, author.name]]]) AS rows
