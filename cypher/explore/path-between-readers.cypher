// The shortest paths between two readers, through opinions, friendships and authors
// $reader: a reader's id
// $other_reader: another reader's id
// $top: how many paths, the first that are found (default 10)
// It needs two different readers whom something joins.
MATCH (reader:Reader {id: $reader}), (other:Reader {id: $other_reader}) WHERE reader <> other
CALL (reader, other) {
  MATCH path = allShortestPaths((reader)-[:LOVES|HATES|FRIEND_OF|WROTE*]-(other))
  RETURN path
}
// A mutual friendship would give the same path twice, so keep the one that follows its arrow.
WITH path WHERE NOT EXISTS {
  UNWIND range(0, length(path) - 1) AS step
  WITH nodes(path)[step] AS here, nodes(path)[step + 1] AS next, relationships(path)[step] AS tie
  MATCH (here)-[:FRIEND_OF]->(next) WHERE startNode(tie) = next
}
RETURN length(path) AS steps, path LIMIT $top
