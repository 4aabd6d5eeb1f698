// How many books there are, which Neo4j knows without looking at them
MATCH (book:Book)
RETURN count(book) AS books
