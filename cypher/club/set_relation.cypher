// Set whether $reader listens to $friend, and whether they have sent them a request. $friend need not exist.
MATCH (reader:Reader {id: $reader})
OPTIONAL MATCH (friend:Reader {id: $friend})
OPTIONAL MATCH (reader)-[friendship:FRIEND_OF]->(friend)
OPTIONAL MATCH (request:FriendRequest {reader: $reader, friend: $friend})
FOREACH (_ IN CASE WHEN $listens AND friend IS NOT NULL THEN [1] END | MERGE (reader)-[:FRIEND_OF]->(friend))
FOREACH (_ IN CASE WHEN NOT $listens THEN [1] END | DELETE friendship)
FOREACH (_ IN CASE WHEN $has_sent THEN [1] END | MERGE (:FriendRequest {reader: $reader, friend: $friend}))
FOREACH (_ IN CASE WHEN NOT $has_sent THEN [1] END | DELETE request)
