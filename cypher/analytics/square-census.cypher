// A census of the eight configurations, and how balanced the graph is
// $sample: about how many meetings of two readers at a book to count, at most (default 1500000)
// It needs two readers who have judged the same two books, within the `sample`.
//
// It counts the squares from each reader to each book that they have judged, so that their own opinion closes the
// square. A closed square is balanced when it has an even number of hates: the reader sided with a neighbour who agrees
// with them, or against one who does not. `by_chance` is what that share would be if loves fell at random.
//
// A large graph is sampled by dealing its readers into groups, and counting the squares within each group. That takes
// in every reader, so a few heavy ones cannot sway the shares as they would in a sample of readers.
CALL () {
  MATCH (book:Book)
  WITH COUNT { (book)<-[:LOVES|HATES]-() } AS opinions
  RETURN toInteger(ceil(toFloat(sum(opinions * (opinions - 1) / 2)) / $sample)) AS wanted
}
CALL () {
  MATCH (reader:Reader) WHERE COUNT { (reader)-[:LOVES|HATES]->() } > 1
  WITH reader ORDER BY reader.id
  RETURN collect(reader) AS readers
}
WITH readers, CASE WHEN wanted > size(readers) / 2 THEN size(readers) / 2 ELSE wanted END AS groups  // of two or more
CALL (groups, readers) {
  UNWIND range(0, groups - 1) AS first
  CALL (first, groups, readers) {
    // A verdict is an integer, which groups fastest: twice the reader's place, + 1 for a hate.
    UNWIND range(first, size(readers) - 1, groups) AS place
    WITH place, readers[place] AS reader
    MATCH (reader)-[opinion:LOVES|HATES]->(book)
    WITH book, collect(2 * place + toInteger(opinion:HATES)) AS verdicts
    UNWIND range(1, size(verdicts) - 1) AS place
    WITH verdicts[place] AS one, verdicts[..place] AS earlier
    UNWIND earlier AS other
    WITH one / 2 * 4294967296 + other / 2 AS pair, collect(one % 2 * 2 + other % 2) AS meetings
    WHERE size(meetings) > 1
    // How often the pair met as LL, LH, HL and HH.
    RETURN [kind IN range(0, 3) | size([meeting IN meetings WHERE meeting = kind])] AS tally
  }
  WITH tally, count(*) AS pairs
  UNWIND [tally, [tally[0], tally[2], tally[1], tally[3]]] AS met  // either of the two can be the reader
  UNWIND range(0, 3) AS shared
  UNWIND range(0, 3) AS closing
  WITH 2 * shared + closing % 2 AS configuration, closing < 2 AS is_loved,
       sum(pairs * met[shared] * (met[closing] - toInteger(shared = closing))) AS squares
  RETURN collect({configuration: configuration, is_loved: is_loved, squares: squares}) AS cells, sum(squares) AS total
}
WITH groups, cells, total, COUNT { ()-[:LOVES]->() } AS loves, COUNT { ()-[:HATES]->() } AS hates
WHERE total > 0
UNWIND cells AS cell
WITH *, ['LLL', 'LLH', 'LHL', 'LHH', 'HLL', 'HLH', 'HHL', 'HHH'][cell.configuration] AS name,
     cell.configuration IN [0, 3, 5, 6] AS foretells_love, toFloat(loves) / (loves + hates) AS love_share
UNWIND [name, 'all'] AS configuration
WITH groups, total, configuration, sum(cell.squares) AS squares,
     sum(toInteger(cell.is_loved) * cell.squares) AS loved,
     sum(toInteger(cell.is_loved = foretells_love) * cell.squares) AS balanced,
     max(CASE WHEN configuration = 'all' THEN (1 + (2 * love_share - 1) ^ 4) / 2
              WHEN foretells_love THEN love_share ELSE 1 - love_share END) AS by_chance
RETURN configuration, squares, round(toFloat(squares) / total, 4) AS share,
       CASE WHEN squares > 0 THEN round(toFloat(loved) / squares, 4) END AS reader_loved,
       CASE WHEN squares > 0 THEN round(toFloat(balanced) / squares, 4) END AS balanced, round(by_chance, 4) AS by_chance,
       CASE groups WHEN 1 THEN 'every square' ELSE 'a sample: 1 pair of readers in ' + groups END AS basis
ORDER BY configuration = 'all', configuration DESC
