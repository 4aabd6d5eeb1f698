// Replace the one relationship from each reader to each book
// $spare_since: a relationship dated between then and now stays, so a long load cannot undo a `rate`. Null spares none.
// A rating replaces a wish or a dismissal even then, as it would in either order.
UNWIND $rows AS row
MATCH (reader:Reader {id: row.reader}), (book:Book {id: row.book})
OPTIONAL MATCH (reader)-[old]->(book)
WITH row, reader, book, old
WHERE NOT coalesce(datetime($spare_since) <= old.at <= datetime.realtime(), false)
   OR (old:WANTS|DISMISSED AND row.type IN ['LOVES', 'HATES'])
DELETE old
WITH row.type AS type, reader, book,
     {rating: row.rating, at: datetime(row.at), review: row.review, abandoned: row.abandoned, via: row.via} AS facts
// The types are written out because early releases of Neo4j 5.26 keep the first value of a dynamic type.
FOREACH (_ IN CASE type WHEN 'LOVES' THEN [1] END | CREATE (reader)-[new:LOVES]->(book) SET new = facts)
FOREACH (_ IN CASE type WHEN 'HATES' THEN [1] END | CREATE (reader)-[new:HATES]->(book) SET new = facts)
FOREACH (_ IN CASE type WHEN 'READ' THEN [1] END | CREATE (reader)-[new:READ]->(book) SET new = facts)
FOREACH (_ IN CASE type WHEN 'READING' THEN [1] END | CREATE (reader)-[new:READING]->(book) SET new = facts)
FOREACH (_ IN CASE type WHEN 'WANTS' THEN [1] END | CREATE (reader)-[new:WANTS]->(book) SET new = facts)
FOREACH (_ IN CASE type WHEN 'DISMISSED' THEN [1] END | CREATE (reader)-[new:DISMISSED]->(book) SET new = facts)
