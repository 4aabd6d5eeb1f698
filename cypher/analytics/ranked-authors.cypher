// The most loved, the most hated and the most divisive authors
// $top: how many authors in each list (default 10)
// $fewest: the fewest readers that an author needs (default 5)
// It needs an author with `fewest` readers.
//
// Each reader has one vote on an author, split between love and hate as their opinions of the author's books are, so
// one devotee with forty books is not forty admirers. A book counts for its first author. The lists are then ranked as
// those of ranked-books are, by the low end of a 95% Wilson interval. A reader who is torn does not make an author
// divisive: that takes a third of the readers mostly loving the books, and a third mostly hating them.
CALL () {
  MATCH (author:Author)
  CALL (author) {
    MATCH (author)-[:WROTE {position: 0}]->()<-[opinion:LOVES|HATES]-(reader)
    WITH reader, avg(toInteger(opinion:LOVES)) AS love
    RETURN toFloat(count(*)) AS n, sum(love) AS loves, sum(toInteger(love > 0.5)) AS fans,
           sum(toInteger(love < 0.5)) AS critics
  }
  RETURN sum(loves) AS all_loves, sum(n) AS all_votes,
         collect(CASE WHEN n >= $fewest AND n > 0 THEN
           {name: author.name, n: n, loves: loves, minority: (fans + critics - abs(fans - critics)) / 2} END) AS authors
}
UNWIND authors AS author
WITH author, author.n AS n, round(author.loves, 6) AS loves, round(author.loves / author.n - all_loves / all_votes, 6) AS lead
UNWIND [
  {place: 1, name: 'most loved', votes: loves, belongs: loves = n OR lead > 0},
  {place: 2, name: 'most hated', votes: n - loves, belongs: loves = 0 OR lead < 0},
  {place: 3, name: 'most divisive', votes: author.minority, belongs: 3 * author.minority >= n}
] AS list
WITH list, author.name AS author, toInteger(n) AS readers, list.votes / n AS share,
     round((list.votes + 1.92 - 1.96 * sqrt(list.votes * (n - list.votes) / n + 0.96)) / (n + 3.84), 4) AS at_least
WHERE list.belongs
WITH * ORDER BY at_least DESC, author
WITH list.place AS place, list.name AS list, collect([author, readers, share, at_least])[..$top] AS rows ORDER BY place
UNWIND rows AS row
RETURN list, row[0] AS author, row[1] AS readers, round(row[2], 4) AS share, row[3] AS at_least
