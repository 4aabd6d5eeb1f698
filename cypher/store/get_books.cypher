// Every book, with its series
MATCH (book:Book)
OPTIONAL MATCH (book)-[place:IN_SERIES]->(series)
RETURN collect([book.id, book.title, book.year, book.publisher, book.description,
                series.name, coalesce(place.number, book.number), book.source, book.original_title]) AS rows
