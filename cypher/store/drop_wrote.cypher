// Withdraw credits, and delete the authors that this leaves with no book
UNWIND $rows AS row
MATCH (author:Author {name: row.author})-[wrote:WROTE]->(:Book {id: row.book})
DELETE wrote
WITH DISTINCT author
WHERE NOT EXISTS { (author)--() }
DELETE author
