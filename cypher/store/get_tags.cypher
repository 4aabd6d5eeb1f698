// Each book's tags
MATCH (book)-[:TAGGED]->(tag:Tag)
RETURN collect([book.id, tag.name]) AS rows
