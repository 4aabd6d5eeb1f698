// Taste by age: how readily each decade loves a book, and its own favourites
// $fewest: the fewest readers that a group needs, and the fewest fans that a favourite does (default 5)
// It needs `fewest` readers whose ages are in one decade.
//
// `love_share` is the mean of each reader's own share of loves, and `margin` half its 95% interval. The favourites are
// the three books that the group loves most beyond its part in all the library's loves, in standard deviations.
MATCH (reader:Reader)
WITH reader, COUNT { (reader)-[:LOVES|HATES]->() } AS opinions WHERE opinions > 0
WITH reader, opinions, COUNT { (reader)-[:LOVES]->() } AS loves, toInteger(reader.age) / 10 * 10 AS decade
WHERE decade IS NOT NULL
WITH decade, collect(reader) AS members, count(*) AS readers, sum(loves) AS loves, sum(opinions) AS opinions,
     avg(toFloat(loves) / opinions) AS love_share, stDev(toFloat(loves) / opinions) AS spread
WHERE readers >= $fewest
WITH decade, members, readers, opinions,
     CASE WHEN loves > 0 THEN toFloat(loves) / COUNT { ()-[:LOVES]->() } END AS part,
     round(love_share, 4) AS love_share, CASE WHEN readers > 1 THEN round(1.96 * spread / sqrt(readers), 4) END AS margin
UNWIND members AS member
OPTIONAL MATCH (member)-[:LOVES]->(book)
WITH decade, part, readers, opinions, love_share, margin, book, count(book) AS fans
WITH *, CASE WHEN fans >= $fewest THEN part * COUNT { (book)<-[:LOVES]-() } END AS expected
WITH *, CASE WHEN fans > expected THEN coalesce(book.title, 'book ' + book.id) END AS favourite
ORDER BY (fans - expected) / sqrt(expected + 1) DESC, favourite
WITH decade, readers, opinions, love_share, margin, collect(favourite)[..3] AS favourites ORDER BY decade
RETURN toString(decade) + ' to ' + toString(decade + 9) AS age, readers, opinions, love_share, margin, favourites
