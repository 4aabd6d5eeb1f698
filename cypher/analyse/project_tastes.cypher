// Copy into memory, as $graph, the loves, which run both ways, and the friendships, which run to the one listened to
MATCH (reader:Reader)-[tie:LOVES|FRIEND_OF]->(other)
WITH gds.graph.project($graph, reader, other, {relationshipType: type(tie)},
                       {undirectedRelationshipTypes: ['LOVES'], readConcurrency: 1}) AS projection
RETURN projection.nodeCount AS nodes
