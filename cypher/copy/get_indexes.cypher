// Neo4j's own statement for each usable index that no constraint owns
SHOW INDEXES YIELD name, state, owningConstraint, createStatement
WHERE owningConstraint IS NULL AND state <> 'FAILED'
RETURN name, createStatement AS statement
