// A reader's taste twins, and their opposites
// $reader: a reader's id
// $top: how many of each (default 10)
// It needs another reader who has judged two of the same books.
//
// Likeness runs from -1 to 1. It is agreements less disagreements, over the books that both have judged and ten more,
// so that a short lucky run cannot outrank a long record. One shared book is not enough.
MATCH (reader:Reader {id: $reader})-[own:LOVES|HATES]->(book)
WITH book, type(own) AS verdict
MATCH (book)<-[theirs:LOVES|HATES]-(other)
WITH other, count(*) AS shared, sum(toInteger(type(theirs) = verdict)) AS agreed
WHERE shared > 1 AND 2 * agreed <> shared AND other.id <> $reader
WITH other.id AS reader, agreed, shared - agreed AS disagreed, (2 * agreed - shared) / (shared + 10.0) AS likeness
ORDER BY abs(likeness) DESC, reader
WITH likeness > 0 AS is_twin, collect([reader, agreed, disagreed, likeness])[..$top] AS rows ORDER BY is_twin DESC
UNWIND rows AS row
RETURN CASE WHEN is_twin THEN 'twin' ELSE 'opposite' END AS side,
       row[0] AS reader, row[1] AS agreed, row[2] AS disagreed, round(row[3], 3) AS likeness
