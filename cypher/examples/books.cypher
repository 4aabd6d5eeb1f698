// Books that make good examples: the most loved
MATCH (book:Book)
RETURN book.id AS id ORDER BY COUNT { (book)<-[:LOVES]-() } DESC, id LIMIT 5
