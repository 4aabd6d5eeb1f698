// How many books have $least_lovers or more
MATCH (book:Book) WHERE COUNT { (book)<-[:LOVES]-() } >= $least_lovers
RETURN count(*) AS books
