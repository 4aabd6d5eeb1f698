// What to show about each of $books that $viewer may see, in one record
// $viewer: as in find_ids.cypher. With too few strangers among a book's raters, only the viewer's circle is counted.
MATCH (book:Book) WHERE book.id IN $books
  AND CASE WHEN $viewer.min_owners > 0 AND book.source = 'personal'
           THEN EXISTS { (book)<--(:Reader {id: $viewer.id}) }
             OR COUNT { (book)<--(owner:Reader) WHERE owner.id IN $viewer.friends } > 1
             OR COUNT { (book)<--(owner:Reader) WHERE NOT owner.id IN $viewer.friends } >= $viewer.min_owners
           ELSE true END
WITH book, coalesce([(book)-[place:IN_SERIES]->() | place.number][0], book.number) AS number,
     COLLECT { MATCH (author)-[wrote:WROTE]->(book) RETURN author.name ORDER BY wrote.position } AS authors,
     COUNT { (book)<-[:LOVES]-() } AS loves, COUNT { (book)<-[:HATES]-() } AS hates
WITH *, CASE WHEN loves + hates < $viewer.min_strangers + size($viewer.circle)
             THEN [(book)<-[verdict:LOVES|HATES]-(rater) WHERE rater.id IN $viewer.circle | verdict:LOVES]
             ELSE [] END AS in_circle
WITH *, size([is_love IN in_circle WHERE is_love]) AS circle_loves
RETURN collect(
  [book.id, book.title, book.year, number, authors] +
  CASE WHEN loves + hates - size(in_circle) < $viewer.min_strangers
       THEN [circle_loves, size(in_circle) - circle_loves, true] ELSE [loves, hates, false] END
) AS rows
