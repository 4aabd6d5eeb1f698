// Each reader among $ids who has mutual friends, with their ids, in one record
MATCH (reader:Reader)-[:FRIEND_OF]->(friend)-[:FRIEND_OF]->(reader) WHERE reader.id IN $ids
WITH reader, collect(friend.id) AS friends
RETURN collect([reader.id, friends]) AS rows
