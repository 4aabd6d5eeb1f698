// Take books out of series, and delete the series that this leaves empty
UNWIND $rows AS row
MATCH (:Book {id: row.book})-[place:IN_SERIES]->(series:Series {name: row.series})
DELETE place
WITH DISTINCT series
WHERE NOT EXISTS { (series)--() }
DELETE series
