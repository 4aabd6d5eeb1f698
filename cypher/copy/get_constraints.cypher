// Neo4j's own statement for each constraint
SHOW CONSTRAINTS YIELD createStatement AS statement
