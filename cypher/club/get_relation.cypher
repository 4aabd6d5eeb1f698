// Whether $reader listens to $friend and has sent them a request, and the same in the other direction
RETURN EXISTS { (:Reader {id: $reader})-[:FRIEND_OF]->(:Reader {id: $friend}) } AS listens,
       EXISTS { (:Reader {id: $friend})-[:FRIEND_OF]->(:Reader {id: $reader}) } AS is_listened_to,
       EXISTS { (:FriendRequest {reader: $reader, friend: $friend}) } AS has_sent,
       EXISTS { (:FriendRequest {reader: $friend, friend: $reader}) } AS has_received
