// The imported books among $books that fewer than $min_owners readers have, each with the ids of those readers
MATCH (book:Book {source: 'personal'}) WHERE book.id IN $books AND COUNT { (book)<--(:Reader) } < $min_owners
RETURN collect([book.id, [(book)<--(reader:Reader) | reader.id]]) AS rows
