// Taste by country: how readily each loves a book, and its own favourites
// $top: how many countries, the largest first (default 10)
// $fewest: the fewest readers that a group needs, and the fewest fans that a favourite does (default 5)
// It needs `fewest` readers whose locations are in one country.
//
// The country is what follows the last comma of a reader's location.
// `love_share` is the mean of each reader's own share of loves, and `margin` half its 95% interval. The favourites are
// the three books that the group loves most beyond its part in all the library's loves, in standard deviations.
MATCH (reader:Reader)
WITH reader, COUNT { (reader)-[:LOVES|HATES]->() } AS opinions WHERE opinions > 0
WITH reader, opinions, COUNT { (reader)-[:LOVES]->() } AS loves, toLower(trim(split(reader.location, ',')[-1])) AS country
WHERE NOT country IN ['', 'n/a']
WITH country, collect(reader) AS members, count(*) AS readers, sum(loves) AS loves, sum(opinions) AS opinions,
     avg(toFloat(loves) / opinions) AS love_share, stDev(toFloat(loves) / opinions) AS spread
WHERE readers >= $fewest
WITH * ORDER BY readers DESC, country LIMIT $top
WITH country, members, readers, opinions,
     CASE WHEN loves > 0 THEN toFloat(loves) / COUNT { ()-[:LOVES]->() } END AS part,
     round(love_share, 4) AS love_share, CASE WHEN readers > 1 THEN round(1.96 * spread / sqrt(readers), 4) END AS margin
UNWIND members AS member
OPTIONAL MATCH (member)-[:LOVES]->(book)
WITH country, part, readers, opinions, love_share, margin, book, count(book) AS fans
WITH *, CASE WHEN fans >= $fewest THEN part * COUNT { (book)<-[:LOVES]-() } END AS expected
WITH *, CASE WHEN fans > expected THEN coalesce(book.title, 'book ' + book.id) END AS favourite
ORDER BY (fans - expected) / sqrt(expected + 1) DESC, favourite
WITH country, readers, opinions, love_share, margin, collect(favourite)[..3] AS favourites ORDER BY readers DESC, country
RETURN country, readers, opinions, love_share, margin, favourites
