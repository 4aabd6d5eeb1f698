// Each node's PageRank, scaled so that the mean is 1. One thread adds in the same order every time.
CALL gds.pageRank.stream($graph, {maxIterations: 50, scaler: 'L1Norm', concurrency: 1})
YIELD nodeId, score
WITH collect([elementId(gds.util.asNode(nodeId)), score]) AS rows
RETURN [row IN rows | [row[0], round(row[1] * size(rows), 4)]] AS rows
