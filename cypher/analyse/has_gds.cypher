// Whether the server has Graph Data Science
SHOW PROCEDURES YIELD name WHERE name = 'gds.louvain.stream'
RETURN count(*) > 0 AS has_gds
