// Degree distributions: opinions to a reader, opinions to a book, and friends to a reader
//
// Each band is twice as wide as the last, which suits a long tail.
CALL () {
  MATCH (reader:Reader)
  WITH COUNT { (reader)-[:LOVES|HATES]->() } AS degree, count(*) AS nodes
  RETURN 1 AS place, 'opinions to a reader' AS distribution, degree, nodes
  UNION ALL
  MATCH (book:Book)
  WITH COUNT { (book)<-[:LOVES|HATES]-() } AS degree, count(*) AS nodes
  RETURN 2 AS place, 'opinions to a book' AS distribution, degree, nodes
  UNION ALL
  MATCH (reader:Reader)
  WITH COUNT { (reader)-[:FRIEND_OF]->() } AS degree, count(*) AS nodes
  RETURN 3 AS place, 'friends to a reader' AS distribution, degree, nodes
}
WITH place, distribution, toInteger(2 ^ size([power IN range(0, 40) WHERE 2 ^ power <= degree])) AS beyond,
     sum(nodes) AS nodes
WITH place, distribution, sum(nodes) AS total, collect({beyond: beyond, nodes: nodes}) AS bands
UNWIND bands AS band
RETURN distribution, band.beyond / 2 AS lowest, band.beyond - 1 AS highest, band.nodes AS nodes,
       round(toFloat(band.nodes) / total, 4) AS share
ORDER BY place, lowest
