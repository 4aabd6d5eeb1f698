// The most influential books and readers, by the PageRank that `booklook analyse` found
// $top: how many of each (default 10)
// It needs a run of `booklook analyse`.
//
// Influence flows both ways along a love, and from a reader to the friends they listen to. The mean is 1.
CALL () {
  MATCH (node:Book) WHERE node.influence IS NOT NULL
  RETURN 'book' AS kind, node ORDER BY node.influence DESC, node.id LIMIT $top
  UNION ALL
  MATCH (node:Reader) WHERE node.influence IS NOT NULL
  RETURN 'reader' AS kind, node ORDER BY node.influence DESC, node.id LIMIT $top
}
RETURN kind, node.id AS id, node.title AS title, node.influence AS influence, node.community AS community,
       COUNT { (node)-[:LOVES]-() } AS loves
