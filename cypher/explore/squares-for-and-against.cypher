// The squares that speak for and against a book, as paths from a reader
// $reader: a reader's id
// $book: a book's id
// $top: how many squares on each side (default 10)
// It needs a reader of the book who has judged another of the reader's books.
//
// A square is a walk  reader -a- shared book -b- neighbour -c- book.  It speaks for the book when a neighbour who agrees
// about the shared book loved it, or one who disagrees hated it. Each row draws one square, and counts those that differ
// from it only in the neighbour. Neighbours who agree come first; then the most squares, allowing for the shared
// book's fame.
MATCH (reader:Reader {id: $reader})-[a:LOVES|HATES]->(shared)<-[b:LOVES|HATES]-(neighbour)
      -[c:LOVES|HATES]->(book:Book {id: $book})
USING JOIN ON neighbour
WITH reader, book, shared, type(a) AS a, type(b) AS b, type(c) AS c, count(*) AS squares, min(neighbour) AS neighbour
ORDER BY a = b DESC, shared.title IS NULL, squares / sqrt(COUNT { (shared)<-[:LOVES|HATES]-() } + 20) DESC, shared.id, b, c
WITH reader, book, (a = b) = (c = 'LOVES') AS is_for,
     collect({configuration: left(a, 1) + left(b, 1) + left(c, 1), shared: shared, neighbour: neighbour,
              squares: squares})[..$top] AS rows
ORDER BY is_for DESC
UNWIND rows AS row
WITH *, row.shared AS shared, row.neighbour AS neighbour
RETURN CASE WHEN is_for THEN 'for' ELSE 'against' END AS side, row.configuration AS configuration,
       shared.id AS shared_book, row.squares AS squares,
       [path = (reader)-[:LOVES|HATES]->(shared)<-[:LOVES|HATES]-(neighbour)-[:LOVES|HATES]->(book) | path][0] AS path
