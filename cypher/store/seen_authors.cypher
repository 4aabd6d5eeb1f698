// Those of the authors with these $names who wrote a book that one of $readers may see
// $min_owners: how many readers must have an imported book before the others see it.
MATCH (author:Author) WHERE author.name IN $names AND EXISTS {
  (author)-[:WROTE]->(book)
  WHERE CASE WHEN book.source = 'personal'
             THEN COUNT { (book)<--(:Reader) } >= $min_owners
               OR EXISTS { (book)<--(reader:Reader) WHERE reader.id IN $readers }
             ELSE true END
}
RETURN collect(author.name) AS names
