// The shortest paths between two books, through opinions, friendships and authors
// $book: a book's id
// $other_book: another book's id
// $top: how many paths, the first that are found (default 10)
// It needs two different books that something joins.
MATCH (book:Book {id: $book}), (other:Book {id: $other_book}) WHERE book <> other
CALL (book, other) {
  MATCH path = allShortestPaths((book)-[:LOVES|HATES|FRIEND_OF|WROTE*]-(other))
  RETURN path
}
// A mutual friendship would give the same path twice, so keep the one that follows its arrow.
WITH path WHERE NOT EXISTS {
  UNWIND range(0, length(path) - 1) AS step
  WITH nodes(path)[step] AS here, nodes(path)[step + 1] AS next, relationships(path)[step] AS tie
  MATCH (here)-[:FRIEND_OF]->(next) WHERE startNode(tie) = next
}
RETURN length(path) AS steps, path LIMIT $top
