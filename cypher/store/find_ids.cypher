// Those of $ids that are the ids of books which $viewer may see
// $viewer: the map {id, friends, circle, min_strangers, min_owners}, which booklook/visibility.py defines.
//
// A title can give a reader away, so a book that came with an import is hidden until enough readers have it.
MATCH (book:Book) WHERE book.id IN $ids
  AND CASE WHEN $viewer.min_owners > 0 AND book.source = 'personal'
           THEN EXISTS { (book)<--(:Reader {id: $viewer.id}) }
             OR COUNT { (book)<--(owner:Reader) WHERE owner.id IN $viewer.friends } > 1
             OR COUNT { (book)<--(owner:Reader) WHERE NOT owner.id IN $viewer.friends } >= $viewer.min_owners
           ELSE true END
RETURN collect(book.id) AS ids
