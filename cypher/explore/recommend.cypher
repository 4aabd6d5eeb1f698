// What to read next, by the votes of like-minded readers and with no trained model
// $reader: a reader's id
// $top: how many books (default 10)
// It needs like-minded readers who love a book that the reader has not shelved.
//
// The voters are the 50 readers who most agree with the reader, allowing for how much each has judged. A book's score
// is the weight of those who loved it less the weight of those who hated it, as a share of all the voters' weight.
MATCH (reader:Reader {id: $reader})
CALL (reader) {
  MATCH (reader)-[own:LOVES|HATES]->(shared)
  WITH shared, type(own) AS verdict
  MATCH (shared)<-[theirs:LOVES|HATES]-(voter)
  WITH voter, sum(CASE type(theirs) WHEN verdict THEN 1 ELSE -1 END) AS agreement
  WHERE agreement > 0 AND voter <> reader
  WITH voter, agreement / sqrt(COUNT { (voter)-[:LOVES|HATES]->() } + 10) AS weight
  ORDER BY weight DESC, voter.id LIMIT 50
  RETURN collect({voter: voter, weight: weight}) AS voters, sum(weight) AS all_weight
}
CALL (voters) {
  UNWIND voters AS vote
  WITH vote.voter AS voter, vote.weight AS weight
  MATCH (voter)-[verdict:LOVES|HATES]->(book)
  WITH book, weight, toInteger(verdict:LOVES) AS love
  RETURN book, sum(love) AS loved, sum(1 - love) AS hated, sum(weight * (2 * love - 1)) AS support
}
WITH book, loved, hated, round(support / all_weight, 4) AS score
WHERE score > 0 AND NOT EXISTS { (reader)-->(book) }
WITH * ORDER BY score DESC, book.id LIMIT $top
RETURN book.id AS book, book.title AS title, [(author)-[:WROTE {position: 0}]->(book) | author.name][0] AS author,
       loved AS voters_who_loved, hated AS voters_who_hated, score
