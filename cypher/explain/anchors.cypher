// The reader's books that say most about each of some others
// $loves, $hates: the ids of the reader's books.  $reader: the id of the one reader whose verdicts do not count.
// $books: a list of book ids.  $limit: how many anchors for, and how many against, each book.
// $viewer: as in store/find_ids.cypher.
//
// An anchor is a book that the reader loved or hated. `loved` and `hated` count what the readers who agree about the
// anchor thought of the book; with too few strangers among those, only the viewer's friends count. Anchors are ordered
// by strength, the z-score of their counts against an even split. `doubt` is the anchor whose hates of the book most
// exceed two verdicts in five. `squares` sums the anchors' counts, which gives LLL, LLH, HHL and HHH.
//
// The reader is ruled out through `verdict`. A test of `neighbour` would run on the anchors' far larger side too.
CALL () {
  MATCH (anchor:Book)<-[:LOVES]-(neighbour)-[verdict:LOVES|HATES]->(book:Book) USING JOIN ON neighbour
  WHERE anchor.id IN $loves AND book.id IN $books AND startNode(verdict).id <> $reader
  WITH book, anchor, sum(toInteger(verdict:LOVES)) AS loved, count(*) AS verdicts
  RETURN book, anchor, true AS reader_loved, loved, verdicts, 0 AS friends_loved, 0 AS friends
  UNION ALL
  MATCH (anchor:Book)<-[:HATES]-(neighbour)-[verdict:LOVES|HATES]->(book:Book) USING JOIN ON neighbour
  WHERE anchor.id IN $hates AND book.id IN $books AND startNode(verdict).id <> $reader
  WITH book, anchor, sum(toInteger(verdict:LOVES)) AS loved, count(*) AS verdicts
  RETURN book, anchor, false AS reader_loved, loved, verdicts, 0 AS friends_loved, 0 AS friends
  UNION ALL
  UNWIND $viewer.friends AS id
  MATCH (friend:Reader {id: id})-[verdict:LOVES|HATES]->(book) USING INDEX SEEK friend:Reader(id)
  WHERE book.id IN $books
  WITH friend, collect([book, verdict:LOVES]) AS verdicts
  MATCH (friend)-[opinion:LOVES|HATES]->(anchor)
  WHERE (opinion:LOVES AND anchor.id IN $loves) OR (opinion:HATES AND anchor.id IN $hates)
  UNWIND verdicts AS verdict
  WITH verdict[0] AS book, anchor, opinion:LOVES AS reader_loved, toInteger(verdict[1]) AS friends_loved
  WHERE book <> anchor
  RETURN book, anchor, reader_loved, 0 AS loved, 0 AS verdicts, friends_loved, 1 AS friends
}
WITH book, anchor, reader_loved,
     sum(loved) AS loved, sum(verdicts) AS verdicts, sum(friends_loved) AS friends_loved, sum(friends) AS friends
WITH *, verdicts - friends < $viewer.min_strangers AS friends_only
WITH book, anchor, reader_loved, friends_only,
     CASE WHEN friends_only THEN friends_loved ELSE loved END AS loved,
     CASE WHEN friends_only THEN friends - friends_loved ELSE verdicts - loved END AS hated
WHERE loved + hated > 0
WITH *, {anchor: anchor.id, title: anchor.title, reader_loved: reader_loved, loved: loved, hated: hated,
         friends_only: friends_only} AS found, toInteger(reader_loved) AS L
WITH * ORDER BY anchor.title IS NULL, abs(loved - hated) / sqrt(loved + hated) DESC, reader_loved DESC, anchor.id
WITH book, collect(found) AS anchors,
     [sum(L * loved), sum(L * hated), sum((1 - L) * loved), sum((1 - L) * hated)] AS squares
RETURN book.id AS book, squares,
       [found IN anchors WHERE found.loved > found.hated][..$limit] AS anchors_for,
       [found IN anchors WHERE found.loved < found.hated][..$limit] AS anchors_against,
       COLLECT {
         UNWIND anchors AS found
         RETURN found ORDER BY found.title IS NULL, 3 * found.hated - 2 * found.loved DESC, found.anchor LIMIT 1
       }[0] AS doubt
