// Books whose title and authors hold all of $words: those called $phrase first, then the most read
// $rarest is one of the words, for the index to look up.  $viewer: as in find_ids.cypher.
// A book with too few strangers among its raters is ordered as if nobody had read it.
MATCH (book:Book)
WHERE book.search CONTAINS $rarest AND all(word IN $words WHERE book.search CONTAINS word)
  AND CASE WHEN $viewer.min_owners > 0 AND book.source = 'personal'
           THEN EXISTS { (book)<--(:Reader {id: $viewer.id}) }
             OR COUNT { (book)<--(owner:Reader) WHERE owner.id IN $viewer.friends } > 1
             OR COUNT { (book)<--(owner:Reader) WHERE NOT owner.id IN $viewer.friends } >= $viewer.min_owners
           ELSE true END
WITH book, COUNT { (book)<-[:LOVES]-() } + COUNT { (book)<-[:HATES]-() } AS raters
WITH book, CASE WHEN $viewer.min_strangers <= raters < $viewer.min_strangers + size($viewer.circle)
                THEN COUNT { (book)<-[:LOVES|HATES]-(rater) WHERE NOT rater.id IN $viewer.circle }
                ELSE raters END AS strangers
WITH book, CASE WHEN strangers < $viewer.min_strangers THEN 0 ELSE COUNT { (book)<--() } END AS popularity
ORDER BY book.search STARTS WITH $phrase DESC, popularity DESC, book.id
LIMIT $limit
RETURN book.id AS book
