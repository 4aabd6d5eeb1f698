// Each book's $top nearest, by the Jaccard similarity of their lovers
// Two little-read books can look alike by the chance of one reader. So take more than are wanted, and keep those with
// $least_lovers in common, a number that follows from the similarity and the two books' lovers.
CALL gds.nodeSimilarity.stream($graph, {topK: 5 * $top})
YIELD node1, node2, similarity
WITH gds.util.asNode(node1) AS book, gds.util.asNode(node2) AS other, similarity
WITH *, COUNT { (book)<-[:LOVES]-() } + COUNT { (other)<-[:LOVES]-() } AS lovers
WHERE round(lovers * similarity / (1 + similarity)) >= $least_lovers
WITH book, other, similarity ORDER BY similarity DESC, other.id
RETURN elementId(book) AS node, collect(other.id)[..$top] AS neighbours,
       collect(round(similarity, 4))[..$top] AS similarities
