// Every index, with the constraint that it serves
SHOW INDEXES YIELD type, entityType, labelsOrTypes, properties, owningConstraint, state
ORDER BY type, entityType, labelsOrTypes, properties
