// Create readers
UNWIND $rows AS row
CREATE (reader:Reader)
SET reader = row
