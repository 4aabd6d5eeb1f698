// Create the nodes of one record of get_nodes.cypher, and return their internal ids in the same order
UNWIND $rows AS row
CREATE (node:$($labels))
FOREACH (property IN row | SET node[property[0]] = CASE property[2]
  WHEN 'datetime' THEN datetime(property[1])
  WHEN 'datetimes' THEN [text IN property[1] | datetime(text)]
  ELSE property[1]
END)
RETURN collect(id(node)) AS ids
