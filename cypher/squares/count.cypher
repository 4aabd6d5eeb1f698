// The eight love-hate square counts from a reader to each of some books
// $reader: a reader's id.  $books: a list of distinct book ids.
//
// A square is a walk  reader -a- shared book -b- neighbour -c- book,  where the shared book is not the book and the
// neighbour is not the reader. LHL counts the walks where a is a love, b a hate and c a love.
// Each book has a row through 'everyone' and one through 'friends', but a row of zeros may be left out.
//
// Summing each half per neighbour costs the two halves' edges added, where matching whole walks costs them multiplied.
// Loves and hates have a branch each, which spares a test of every edge's type. Each branch groups in a WITH, because
// in its RETURN the constants would become slow grouping keys.
MATCH (reader:Reader {id: $reader})
WITH reader,
     COLLECT { MATCH (reader)-[:FRIEND_OF]->(friend) RETURN friend } AS friends,
     COLLECT { MATCH (reader)-[:LOVES]->(book) WHERE book.id IN $books RETURN book.id } AS loved,
     COLLECT { MATCH (reader)-[:HATES]->(book) WHERE book.id IN $books RETURN book.id } AS hated
CALL (reader, friends) {
  CALL (reader) {
    // How each neighbour's loves, and then their hates, meet the reader's opinions
    MATCH (reader)-[a:LOVES|HATES]->(shared)
    WITH shared, toInteger(a:LOVES) AS love
    MATCH (shared)<-[:LOVES]-(neighbour)
    WITH neighbour, sum(love) AS loves, count(*) AS meetings
    RETURN neighbour, null AS verdicts, loves AS LL, 0 AS LH, meetings - loves AS HL, 0 AS HH
    UNION ALL
    MATCH (reader)-[a:LOVES|HATES]->(shared)
    WITH shared, toInteger(a:LOVES) AS love
    MATCH (shared)<-[:HATES]-(neighbour)
    WITH neighbour, sum(love) AS loves, count(*) AS meetings
    RETURN neighbour, null AS verdicts, 0 AS LL, loves AS LH, 0 AS HL, meetings - loves AS HH
    UNION ALL
    // What each thinks of the books. A verdict is an integer, which groups fastest: 4 * place, + 1 for a hate.
    UNWIND range(0, size($books) - 1) AS place
    WITH $books[place] AS id, 4 * place AS verdict
    MATCH (book:Book {id: id})<-[:LOVES]-(neighbour) USING INDEX SEEK book:Book(id)
    WITH neighbour, collect(verdict) AS verdicts
    RETURN neighbour, verdicts, 0 AS LL, 0 AS LH, 0 AS HL, 0 AS HH
    UNION ALL
    UNWIND range(0, size($books) - 1) AS place
    WITH $books[place] AS id, 4 * place + 1 AS verdict
    MATCH (book:Book {id: id})<-[:HATES]-(neighbour) USING INDEX SEEK book:Book(id)
    WITH neighbour, collect(verdict) AS verdicts
    RETURN neighbour, verdicts, 0 AS LL, 0 AS LH, 0 AS HL, 0 AS HH
  }
  WITH neighbour, collect(verdicts) AS lists, sum(LL) AS LL, sum(LH) AS LH, sum(HL) AS HL, sum(HH) AS HH
  WHERE LL + LH + HL + HH > 0 AND neighbour <> reader
  UNWIND lists AS verdicts
  // A friend's verdict counts once more, as verdict + 2.
  UNWIND CASE WHEN neighbour IN friends THEN verdicts + [verdict IN verdicts | verdict + 2] ELSE verdicts END AS verdict
  RETURN verdict, count(*) AS neighbours, sum(LL) AS LL, sum(LH) AS LH, sum(HL) AS HL, sum(HH) AS HH
}
WITH *, $books[verdict / 4] AS book, 1 - verdict % 2 AS L, verdict % 2 AS H
// If the reader has judged the book itself, each neighbour made one walk through it, which is no square.
WITH *, neighbours * toInteger(book IN loved) AS through_own_love,
     neighbours * toInteger(book IN hated) AS through_own_hate
RETURN book, CASE WHEN verdict % 4 < 2 THEN 'everyone' ELSE 'friends' END AS through,
       sum(L * (LL - through_own_love)) AS LLL, sum(H * LL) AS LLH,
       sum(L * LH) AS LHL, sum(H * (LH - through_own_love)) AS LHH,
       sum(L * (HL - through_own_hate)) AS HLL, sum(H * HL) AS HLH,
       sum(L * HH) AS HHL, sum(H * (HH - through_own_hate)) AS HHH
