// Who wrote each book
MATCH (author:Author)-[wrote:WROTE]->(book)
RETURN collect([book.id, author.name, wrote.position]) AS rows
