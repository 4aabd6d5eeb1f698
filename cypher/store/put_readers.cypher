// Create or update readers
UNWIND $rows AS row
MERGE (reader:Reader {id: row.id})
SET reader += row
