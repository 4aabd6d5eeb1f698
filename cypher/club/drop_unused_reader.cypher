// Delete a reader who has no relationship and has sent no friend request
MATCH (reader:Reader {id: $reader})
WHERE NOT EXISTS { (reader)--() } AND NOT EXISTS { (:FriendRequest {reader: $reader}) }
DELETE reader
RETURN count(*) AS removed
