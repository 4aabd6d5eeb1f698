// The relationships with internal ids from $first to $last, in one record for each type
// Properties are as in get_nodes.cypher.
UNWIND range($first, $last) AS id
MATCH (start)-[r]->(end) WHERE id(r) = id
WITH start, r, end, properties(r) AS map
RETURN type(r) AS type, collect(id(start)) AS starts, collect(id(end)) AS ends, collect([key IN keys(map) | CASE
  WHEN map[key] IS :: ZONED DATETIME THEN [key, toString(map[key]), 'datetime']
  WHEN map[key] IS :: LIST<ZONED DATETIME> AND map[key] <> [] THEN [key, toStringList(map[key]), 'datetimes']
  ELSE [key, map[key]]
END]) AS rows
