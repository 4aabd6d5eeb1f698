// Free the projection $graph, if there is one
CALL gds.graph.drop($graph, false) YIELD graphName
RETURN graphName
