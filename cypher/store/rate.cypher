// Record a rating made now, in place of whatever joined the reader to the book; a review stays
MATCH (book:Book {id: $book})
MERGE (reader:Reader {id: $reader})
ON CREATE SET reader.source = $source
// Tables and exports hold times to the microsecond.
WITH reader, book, datetime.truncate('microsecond', datetime.realtime('Z')) AS now
OPTIONAL MATCH (reader)-[old]->(book)
WITH reader, book, old, {rating: $rating, at: now, review: old.review} AS facts
FOREACH (_ IN CASE $type WHEN 'LOVES' THEN [1] END | CREATE (reader)-[new:LOVES]->(book) SET new = facts)
FOREACH (_ IN CASE $type WHEN 'HATES' THEN [1] END | CREATE (reader)-[new:HATES]->(book) SET new = facts)
DELETE old
