// Stop a reader listening to a friend
MATCH (:Reader {id: $reader})-[friendship:FRIEND_OF]->(:Reader {id: $friend})
DELETE friendship
RETURN count(*) AS removed
