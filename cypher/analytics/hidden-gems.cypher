// Hidden gems: books that few have read, and nearly all of them loved
// $top: how many books (default 10)
// $fewest: the fewest opinions that a book needs (default 5)
// It needs a well-loved book with `fewest` opinions.
//
// Of the books with enough opinions, the most read fifth is left out, and so is any that fewer than four in five loved.
// `at_least` is the low end of the 95% Wilson interval of the share of loves.
CALL () {
  MATCH (book:Book)
  WITH book, COUNT { (book)<-[:LOVES]-() } AS loves, COUNT { (book)<-[:HATES]-() } AS hates
  WHERE loves + hates >= $fewest AND loves + hates > 0
  WITH *, loves + hates + COUNT { (book)<-[:READ]-() } AS readers
  RETURN percentileDisc(readers, 0.8) AS most_readers,
         collect(CASE WHEN loves >= 4 * hates THEN {book: book, loves: loves, hates: hates, readers: readers} END) AS gems
}
UNWIND gems AS gem
WITH gem.book AS book, gem.readers AS readers, gem.loves AS loves, gem.hates AS hates, toFloat(gem.loves + gem.hates) AS n
WHERE gem.readers <= most_readers
WITH *, round((loves + 1.92 - 1.96 * sqrt(loves * hates / n + 0.96)) / (n + 3.84), 4) AS at_least
ORDER BY at_least DESC, readers, book.id LIMIT $top
RETURN book.id AS book, book.title AS title, [(author)-[:WROTE {position: 0}]->(book) | author.name][0] AS author,
       readers, loves, hates, at_least
