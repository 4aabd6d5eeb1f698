// Where readers drop a series
// $top: how many volumes (default 10)
// $fewest: the fewest readers that a volume needs (default 5)
// It needs a numbered series, and `fewest` readers of a volume that has a sequel.
//
// A reader stopped at a volume if they read or abandoned it and have begun no later one. Only whole-numbered volumes
// count, and only where the library has the next. `at_least` is the low end of the 95% Wilson interval of the share who
// stopped. Some of them will yet go on, and some read on without recording it.
MATCH (series:Series)
CALL (series) {
  WITH COLLECT { MATCH (series)<-[place:IN_SERIES]-() RETURN place.number } AS numbers
  MATCH (series)<-[place:IN_SERIES]-(book)<-[shelved:LOVES|HATES|READ|READING]-(reader)
  WHERE place.number >= 1 AND place.number % 1 = 0
  WITH numbers, reader, max(place.number) AS furthest,
       collect(DISTINCT CASE WHEN NOT shelved:READING THEN place.number END) AS read,
       collect(CASE WHEN shelved:HATES THEN place.number END) AS hated
  UNWIND [number IN read WHERE number + 1 IN numbers] AS volume
  RETURN volume, toFloat(count(*)) AS n, sum(toInteger(volume = furthest)) AS stopped,
         sum(toInteger(volume = furthest AND volume IN hated)) AS stopped_and_hated
}
WITH * WHERE n >= $fewest AND stopped > 0
WITH *, round((stopped + 1.92 - 1.96 * sqrt(stopped * (n - stopped) / n + 0.96)) / (n + 3.84), 4) AS at_least
ORDER BY at_least DESC, series.name, volume LIMIT $top
RETURN series.name AS series, toInteger(volume) AS volume,
       COLLECT { MATCH (series)<-[:IN_SERIES {number: volume}]-(book)  // several books can share a number
                 RETURN book.title ORDER BY COUNT { (book)<-[:LOVES|HATES|READ]-() } DESC, book.id }[0] AS title,
       toInteger(n) AS readers, stopped, stopped_and_hated, round(stopped / n, 4) AS share, at_least
