// Create a friend request for each [sender, recipient] in $requests, none of which may exist already
UNWIND $requests AS request
CREATE (:FriendRequest {reader: request[0], friend: request[1]})
