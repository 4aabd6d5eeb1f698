// Each reader who has mutual friends, with their ids, in one record
MATCH (reader)-[:FRIEND_OF]->(friend)-[:FRIEND_OF]->(reader)
WITH reader, collect(friend.id) AS friends
RETURN collect([reader.id, friends]) AS rows
