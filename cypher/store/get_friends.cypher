// Every friendship
MATCH (reader)-[:FRIEND_OF]->(friend)
RETURN collect([reader.id, friend.id]) AS rows
