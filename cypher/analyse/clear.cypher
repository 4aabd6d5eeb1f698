// Remove the last analysis, whose communities have the labels $labels
MATCH (node:Reader|Book) WHERE node.influence IS NOT NULL
REMOVE node.community, node.influence, node.neighbours, node.similarities, node:$($labels)
