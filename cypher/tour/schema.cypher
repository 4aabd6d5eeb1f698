// The kinds of node in the library, and what joins them
// The labels that only colour communities are left out.
CALL db.schema.visualization() YIELD nodes, relationships
WITH [node IN nodes WHERE NOT labels(node)[0] STARTS WITH 'Community'] AS kinds, relationships
RETURN kinds, [tie IN relationships WHERE startNode(tie) IN kinds AND endNode(tie) IN kinds] AS ties
