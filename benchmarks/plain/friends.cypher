// Make readers listen to their friends
UNWIND $rows AS row
MATCH (reader:Reader {id: row.reader}), (friend:Reader {id: row.friend})
CREATE (reader)-[:FRIEND_OF]->(friend)
