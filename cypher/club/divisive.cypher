// The books whose smaller side, lovers or haters, is largest, less sequels and those from the source $without
// $min_raters: the fewest raters that a book may have.
// Only a book that is both well known and divisive can have many readers on its smaller side.
MATCH (book:Book)
WITH book, COUNT { (book)<-[:LOVES]-() } AS loves, COUNT { (book)<-[:HATES]-() } AS hates
WHERE loves + hates >= $min_raters AND book.source <> $without AND book.title IS NOT NULL
  AND coalesce([(book)-[place:IN_SERIES]->() | place.number][0], book.number, 1) <= 1
RETURN book.id AS book
ORDER BY CASE WHEN loves < hates THEN loves ELSE hates END DESC, loves + hates DESC, book.id LIMIT $limit
