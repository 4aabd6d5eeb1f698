// Readers who make good examples: three with friends and three without, each with plenty of both loves and hates
MATCH (reader:Reader) WHERE COUNT { (reader)-->() } > 0
WITH reader, COUNT { (reader)-[:LOVES]->() } AS loves, COUNT { (reader)-[:HATES]->() } AS hates,
     EXISTS { (reader)-[:FRIEND_OF]->()-[:LOVES|HATES]->() } AS has_friends
WITH * ORDER BY loves = 0, abs(loves - 40) + abs(hates - 20), reader.id
WITH has_friends, collect(reader.id)[..3] AS ids ORDER BY has_friends DESC
UNWIND ids AS id
RETURN id
