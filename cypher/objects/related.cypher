// The nodes that relationships of one $type join to a $node, with their properties: authors as credited, the rest by id
// py2neo knows a node only by its numeric id.
MATCH (node)-[link]-(other)
WHERE id(node) = $node AND type(link) = $type AND (startNode(link) = node) = $outgoing
RETURN other, properties(link) AS properties ORDER BY link.position, other.id
