// What a reader's friends, and their friends, love and hate
// $reader: a reader's id
// $top: how many books on each side, for each circle (default 10)
// It needs friends who have judged books.
//
// A book is on the side that most of the circle took, and the widest margins come first. The path shows one of them.
MATCH (reader:Reader {id: $reader})
WITH reader, COLLECT { MATCH (reader)-[:FRIEND_OF]->(friend) RETURN friend } AS friends
CALL (reader, friends) {
  MATCH (reader)-[:FRIEND_OF*1..2]->(member) WHERE member <> reader
  WITH DISTINCT member
  RETURN member IN friends AS is_close, collect(member) AS members
}
WITH reader, is_close, members
CALL (members) {
  // Loves and hates have a branch each, which spares a test of every edge's type.
  CALL (members) {
    UNWIND members AS member
    MATCH (member)-[:LOVES]->(book)
    WITH book, count(*) AS loved, min(member) AS fan
    RETURN book, loved, 0 AS hated, fan, null AS critic
    UNION ALL
    UNWIND members AS member
    MATCH (member)-[:HATES]->(book)
    WITH book, count(*) AS hated, min(member) AS critic
    RETURN book, 0 AS loved, hated, null AS fan, critic
  }
  WITH book, sum(loved) AS loved, sum(hated) AS hated, min(fan) AS fan, min(critic) AS critic
  WHERE loved <> hated
  WITH * ORDER BY abs(loved - hated) DESC, book.id
  RETURN loved > hated AS is_loved, collect([book, loved, hated, fan, critic])[..$top] AS rows
}
WITH reader, is_close, is_loved, rows ORDER BY is_close DESC, is_loved DESC
UNWIND rows AS row
WITH *, row[0] AS book, CASE WHEN is_loved THEN row[3] ELSE row[4] END AS member
RETURN CASE WHEN is_close THEN 'friends' ELSE 'friends of friends' END AS circle,
       CASE WHEN is_loved THEN 'love' ELSE 'hate' END AS side,
       book.id AS book, book.title AS title, row[1] AS loved, row[2] AS hated,
       [(reader)-[shelved]->(book) | toLower(type(shelved))][0] AS own_shelf,
       CASE WHEN is_close THEN [path = (reader)-[:FRIEND_OF]->(member)-->(book) | path][0]
            ELSE [path = (reader)-[:FRIEND_OF]->()-[:FRIEND_OF]->(member)-->(book) | path][0] END AS path
