// Copy into memory, as $graph, the lovers of the $books most loved books that have $least_lovers or more
MATCH (book:Book)
WITH book, COUNT { (book)<-[:LOVES]-() } AS lovers WHERE lovers >= $least_lovers
WITH book ORDER BY lovers DESC, book.id LIMIT $books
MATCH (book)<-[:LOVES]-(reader)
WITH gds.graph.project($graph, book, reader, {}, {readConcurrency: 1}) AS projection
RETURN projection.nodeCount AS nodes
