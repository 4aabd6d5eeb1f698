// Give a reader what an export kept for them and they lack; count what was added, and the visits that were left out
// A state holds the sum of its visits, so the two come together, and only to a reader who has no state.
// A log follows its book to the work that the library has it under.
MATCH (reader:Reader {id: $reader})
WITH reader, COLLECT {
  UNWIND $logs AS row
  OPTIONAL MATCH (:Edition {id: row.book})-[:EDITION_OF]->(work)
  RETURN row {.*, book: coalesce(work.id, row.book)}
} AS logs
WITH reader, logs, NOT EXISTS { (reader)-[:KEEPS]->(:ReadingState) } AS is_new,
     [(reader)-[:KEEPS]->(visit:Visit) | visit.item] AS visited, [(reader)-[:KEEPS]->(log:BookLog) | log.book] AS logged
WITH reader, [row IN $states WHERE is_new] AS states, [row IN $visits WHERE is_new] AS visits,
     [row IN logs WHERE NOT row.book IN logged] AS logs,
     size([row IN $visits WHERE NOT is_new AND NOT row.item IN visited]) AS left_out
FOREACH (row IN states | CREATE (reader)-[:KEEPS]->(state:ReadingState) SET state = row)
FOREACH (row IN visits | CREATE (reader)-[:KEEPS]->(visit:Visit) SET visit = row)
FOREACH (row IN logs | CREATE (reader)-[:KEEPS]->(log:BookLog) SET log = row)
RETURN size(states) + size(visits) + size(logs) AS added, left_out
