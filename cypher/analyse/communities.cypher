// Each taste community's nodes, the largest first
// On one thread Louvain has no randomness. GDS's Leiden can stop early and leave a community in pieces.
// A reader who has friends but loves nothing comes out alone, and belongs to none.
CALL gds.louvain.stream($graph, {relationshipTypes: ['LOVES'], concurrency: 1})
YIELD nodeId, communityId
WITH communityId, gds.util.asNode(nodeId) AS member
WITH communityId, collect(elementId(member)) AS nodes, min(member.id) AS first_id WHERE size(nodes) > 1
RETURN nodes ORDER BY size(nodes) DESC, first_id
