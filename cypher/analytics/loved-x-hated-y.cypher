// Loved X, hated Y: books whose fans are unusually hard on another
// $top: how many pairs (default 10)
// $fewest: the fewest readers who loved one and hated the other (default 5)
// $sample: about how many pairs of opinions to count, at most (default 4000000)
// It needs a pair that stands out, with `fewest` readers within the `sample`.
//
// X and Y are among the 200 most judged books. `excess` is how far the share of X's fans who hated Y exceeds the share
// of all Y's readers who did, taking the first at the low end of its Wilson interval. That is three standard errors
// wide and not two, because among 40,000 pairs a few will stand out by luck.
CALL () {
  MATCH (book:Book)
  WITH book, COUNT { (book)<-[:LOVES|HATES]-() } AS opinions WHERE opinions > 0
  WITH * ORDER BY opinions DESC, book.id LIMIT 200
  RETURN collect(book) AS books
}
CALL (books) {
  // A verdict is an integer, which groups fastest: twice the book's place, + 1 for a hate.
  UNWIND range(0, size(books) - 1) AS place
  WITH place, books[place] AS book
  MATCH (book)<-[opinion:LOVES|HATES]-(reader)
  WITH reader, collect(2 * place + toInteger(opinion:HATES)) AS verdicts
  WITH reader, verdicts, [verdict IN verdicts WHERE verdict % 2 = 0 | verdict / 2] AS loved
  WHERE size(loved) > 0 AND size(verdicts) > 1
  WITH * ORDER BY size(verdicts), reader.id
  RETURN collect({loved: loved, verdicts: verdicts}) AS shelves,
         toInteger(ceil(toFloat(sum(size(loved) * size(verdicts))) / $sample)) AS stride
}
CALL (shelves, stride) {
  UNWIND [place IN range(0, size(shelves) - 1) WHERE place % stride = 0 | shelves[place]] AS shelf
  WITH shelf.loved AS loved, shelf.verdicts AS verdicts
  UNWIND loved AS x
  UNWIND verdicts AS verdict
  WITH 400 * x + verdict AS key, count(*) AS readers
  RETURN key / 400 AS x, key % 400 / 2 AS y, toFloat(sum(readers)) AS n, sum(key % 2 * readers) AS hates
}
WITH books[x] AS x, books[y] AS y, n, hates, stride WHERE hates >= $fewest
WITH *, toFloat(COUNT { (y)<-[:HATES]-() }) / COUNT { (y)<-[:LOVES|HATES]-() } AS usual
WITH *, round((hates + 4.5 - 3 * sqrt(hates * (n - hates) / n + 2.25)) / (n + 9) - usual, 4) AS excess
WHERE excess > 0
RETURN x.id AS loved_book, x.title AS loved_title, y.id AS hated_book, y.title AS hated_title,
       toInteger(n) AS fans_who_judged, hates AS fans_who_hated, round(usual, 4) AS usual_hate_share, excess,
       CASE stride WHEN 1 THEN 'every reader' ELSE 'a sample: 1 reader in ' + stride END AS basis
ORDER BY excess DESC, loved_book, hated_book LIMIT $top
