// What the readers who loved a book also loved, and what they didn't
// $book: a book's id.  $limit: how many books of each kind.  $viewer: as in store/find_ids.cypher.
//
// A book is on the side that most of those readers took. Dividing by the root of how many readers take that side in
// the whole library keeps best-sellers from being like everything. A book with too few strangers among those readers
// counts only the viewer's circle, and comes after the rest.
MATCH (:Book {id: $book})<-[:LOVES]-(fan)
WITH fan, toInteger(fan.id IN $viewer.circle) AS in_circle
MATCH (fan)-[verdict:LOVES|HATES]->(other)
WITH other, toInteger(verdict:LOVES) AS love, in_circle
WITH other, sum(love) AS loved, count(*) AS verdicts, sum(love * in_circle) AS circle_loved, sum(in_circle) AS circle
WITH *, verdicts - circle < $viewer.min_strangers AS circle_only
WITH other, circle_only,
     CASE WHEN circle_only THEN circle_loved ELSE loved END AS loved,
     CASE WHEN circle_only THEN circle - circle_loved ELSE verdicts - loved END AS hated
WHERE loved <> hated AND other.id <> $book
  AND CASE WHEN circle_only AND other.source = 'personal'
           THEN EXISTS { (other)<--(:Reader {id: $viewer.id}) }
             OR COUNT { (other)<--(owner:Reader) WHERE owner.id IN $viewer.friends } > 1
           ELSE true END
WITH *, loved > hated AS also_loved
WITH *, CASE WHEN circle_only THEN 0
             WHEN also_loved THEN COUNT { (other)<-[:LOVES]-() } ELSE COUNT { (other)<-[:HATES]-() } END AS audience
WITH * ORDER BY circle_only, abs(loved - hated) / sqrt(audience + 20) DESC, other.id
WITH also_loved, collect({book: other.id, loved: loved, hated: hated}) AS books
RETURN also_loved, books[..$limit] AS books
