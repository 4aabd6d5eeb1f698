// The nodes with internal ids from $first to $last, in one record for each set of labels
// A property is [key, value]. A zoned datetime is [key, text, its type], as the driver would turn Z into Z[UTC].
UNWIND range($first, $last) AS id
MATCH (node) WHERE id(node) = id
WITH node, id, properties(node) AS map
RETURN labels(node) AS labels, collect(id) AS ids, collect([key IN keys(map) | CASE
  WHEN map[key] IS :: ZONED DATETIME THEN [key, toString(map[key]), 'datetime']
  WHEN map[key] IS :: LIST<ZONED DATETIME> AND map[key] <> [] THEN [key, toStringList(map[key]), 'datetimes']
  ELSE [key, map[key]]
END]) AS rows
