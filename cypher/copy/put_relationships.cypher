// Create the relationships of one record of get_relationships.cypher, between the internal ids $starts and $ends
// The dynamic type is the same for every row, and this runs only on BookLook's own server.
UNWIND range(0, size($rows) - 1) AS index
MATCH (start) WHERE id(start) = $starts[index]
MATCH (end) WHERE id(end) = $ends[index]
CREATE (start)-[r:$($type)]->(end)
FOREACH (property IN $rows[index] | SET r[property[0]] = CASE property[2]
  WHEN 'datetime' THEN datetime(property[1])
  WHEN 'datetimes' THEN [text IN property[1] | datetime(text)]
  ELSE property[1]
END)
