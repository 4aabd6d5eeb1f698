// The most loved, the most hated and the most divisive books
// $top: how many books in each list (default 10)
// $fewest: the fewest opinions that a book needs (default 5)
// It needs a book with `fewest` opinions.
//
// A list is ranked by the share of opinions that are loves, hates, or on the smaller side. `at_least` is the low end of
// that share's 95% Wilson interval, so a few unanimous readers cannot outrank a crowd. A loved or hated book must be so
// always, or more often than the library's books are. A divisive one needs a third of its opinions on each side.
WITH COUNT { ()-[:LOVES]->() } AS all_loves, COUNT { ()-[:HATES]->() } AS all_hates
MATCH (book:Book)
WITH *, COUNT { (book)<-[:LOVES]-() } AS loves, COUNT { (book)<-[:HATES]-() } AS hates
WITH *, toFloat(loves + hates) AS n WHERE n >= $fewest AND n > 0
UNWIND [
  {place: 1, name: 'most loved', votes: loves, belongs: hates = 0 OR loves * all_hates > hates * all_loves},
  {place: 2, name: 'most hated', votes: hates, belongs: loves = 0 OR hates * all_loves > loves * all_hates},
  {place: 3, name: 'most divisive', votes: (n - abs(loves - hates)) / 2, belongs: 3 * abs(loves - hates) <= n}
] AS list
WITH list, book, loves, hates, list.votes / n AS share,
     round((list.votes + 1.92 - 1.96 * sqrt(list.votes * (n - list.votes) / n + 0.96)) / (n + 3.84), 4) AS at_least
WHERE list.belongs
WITH * ORDER BY at_least DESC, book.id
WITH list.place AS place, list.name AS list, collect([book, loves, hates, share, at_least])[..$top] AS rows ORDER BY place
UNWIND rows AS row
WITH list, row, row[0] AS book
RETURN list, book.id AS book, book.title AS title, [(author)-[:WROTE {position: 0}]->(book) | author.name][0] AS author,
       row[1] AS loves, row[2] AS hates, round(row[3], 4) AS share, row[4] AS at_least
