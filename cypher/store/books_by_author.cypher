// The books by each of $authors that have one of its `stems` in their title, or that have another title too
UNWIND $authors AS wanted
MATCH (:Author {name: wanted.name})-[:WROTE]->(book)
WITH book, wanted, book.search AS text
WHERE any(stem IN wanted.stems WHERE text CONTAINS stem) OR book.original_title IS NOT NULL
RETURN collect(DISTINCT book.id) AS books
