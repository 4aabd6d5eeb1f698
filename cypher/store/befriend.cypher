// Make a reader, who may be new, listen to a friend
MATCH (friend:Reader {id: $friend})
MERGE (reader:Reader {id: $reader})
ON CREATE SET reader.source = $source
MERGE (reader)-[:FRIEND_OF]->(friend)
