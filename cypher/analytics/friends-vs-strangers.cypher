// Do friends agree more than strangers?
// $sample: about how many of friends' opinions to read, at most (default 3000000)
// It needs books judged by a reader, a friend and a stranger, within the `sample`.
//
// Friends read the same books, and some books are easier to agree on, so the comparison is made book by book: a reader's
// opinion against their friends' opinions of that book, and against those of all its other readers. Each reader's mean
// counts once. `margin` is half the 95% interval of the difference. It treats readers as independent, which two friends
// are not, so the verdict asks for half as much again, and for 30 readers.
CALL () {
  MATCH (reader:Reader)-[:FRIEND_OF]->(friend)
  WITH reader, sum(COUNT { (friend)-[:LOVES|HATES]->() }) AS work
  WHERE work > 0 AND EXISTS { (reader)-[:LOVES|HATES]->() }
  WITH * ORDER BY work, reader.id
  RETURN collect(reader) AS candidates, toInteger(ceil(toFloat(sum(work)) / $sample)) AS stride
}
UNWIND [place IN range(0, size(candidates) - 1) WHERE place % stride = 0 | candidates[place]] AS reader
CALL (reader) {
  CALL (reader) {
    MATCH (reader)-[opinion:LOVES|HATES]->(book)
    RETURN book, null AS friends_love, opinion:LOVES AS own_love
    UNION ALL
    MATCH (reader)-[:FRIEND_OF]->()-[opinion:LOVES|HATES]->(book)
    RETURN book, toInteger(opinion:LOVES) AS friends_love, null AS own_love
  }
  WITH book, count(friends_love) AS friends, sum(friends_love) AS friends_loves, max(own_love) AS own_love
  WHERE friends > 0 AND own_love IS NOT NULL
  WITH *, COUNT { (book)<-[:LOVES|HATES]-() } - friends - 1 AS strangers,
       COUNT { (book)<-[:LOVES]-() } - friends_loves - toInteger(own_love) AS strangers_loves
  WHERE strangers > 0
  RETURN count(*) AS books,
         avg(toFloat(CASE WHEN own_love THEN friends_loves ELSE friends - friends_loves END) / friends) AS with_friends,
         avg(toFloat(CASE WHEN own_love THEN strangers_loves ELSE strangers - strangers_loves END) / strangers)
           AS with_strangers
}
WITH * WHERE books > 0
WITH stride, count(*) AS readers, sum(books) AS opinions, avg(with_friends) AS with_friends,
     avg(with_strangers) AS with_strangers, stDev(with_friends - with_strangers) AS spread
WITH *, with_friends - with_strangers AS difference, CASE WHEN readers > 1 THEN 1.96 * spread / sqrt(readers) END AS margin
RETURN readers, opinions, round(with_friends, 4) AS agree_with_friends, round(with_strangers, 4) AS agree_with_strangers,
       round(difference, 4) AS difference, round(margin, 4) AS margin,
       CASE WHEN readers < 30 THEN 'too few readers to say'
            WHEN abs(difference) <= 1.5 * margin THEN 'no clear difference'
            WHEN difference > 0 THEN 'friends agree more' ELSE 'strangers agree more' END AS verdict,
       CASE stride WHEN 1 THEN 'every reader' ELSE 'a sample: 1 reader in ' + stride END AS basis
