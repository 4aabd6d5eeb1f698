// The pending friend requests: all of them if $reader is null, or else those that $reader sent or received
// A request between mutual friends is not pending.
MATCH (request:FriendRequest)
WHERE ($reader IS NULL OR $reader IN [request.reader, request.friend])
  AND NOT EXISTS {
    (sender:Reader {id: request.reader})-[:FRIEND_OF]->(:Reader {id: request.friend})-[:FRIEND_OF]->(sender)
  }
RETURN request.reader AS sender, request.friend AS recipient ORDER BY sender, recipient
