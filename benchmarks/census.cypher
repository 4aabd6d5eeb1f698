// How many nodes and relationships of each kind there are, with how many properties
CALL () {
  MATCH (node) RETURN labels(node)[0] AS kind, size(keys(node)) AS properties
  UNION ALL
  MATCH ()-[relationship]->() RETURN type(relationship) AS kind, size(keys(relationship)) AS properties
}
RETURN kind, count(*) AS elements, sum(properties) AS properties ORDER BY kind
