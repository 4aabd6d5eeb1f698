// Everything that joins $readers to books, in one record
MATCH (reader:Reader)-[shelved:LOVES|HATES|READ|READING|WANTS|DISMISSED]->(book)
WHERE reader.id IN $readers
RETURN collect([reader.id, book.id, CASE WHEN shelved.abandoned THEN 'ABANDONED' ELSE type(shelved) END,
                shelved.rating, shelved.at.epochMillis * 1000 + shelved.at.microsecond % 1000,
                shelved.review, shelved.via]) AS rows
