// Those of $readers who exist, with whom each listens to; the shelves of them all; and who has an e-reader's log
// $mutual: whether only the friends who listen back count.
WITH COLLECT { MATCH (reader:Reader) WHERE reader.id IN $readers RETURN reader } AS readers
RETURN [reader IN readers | [reader.id, [
         (reader)-[:FRIEND_OF]->(friend) WHERE NOT $mutual OR EXISTS { (friend)-[:FRIEND_OF]->(reader) } | friend.id
       ]]] AS friends,
       COLLECT {
         UNWIND readers AS reader
         MATCH (reader)-[:FRIEND_OF]->{0,1}(member)
         WITH DISTINCT member
         MATCH (member)-[shelved:LOVES|HATES|READ|READING|WANTS|DISMISSED]->(book)
         WITH member, collect(book.id) AS books,
              collect(CASE WHEN shelved.abandoned THEN 'ABANDONED' ELSE type(shelved) END) AS states,
              collect(coalesce(shelved.rating, NaN)) AS ratings
         RETURN [member.id, books, states, ratings]
       } AS shelves,
       [reader IN readers WHERE EXISTS { (reader)-[:KEEPS]->(:BookLog) } | reader.id] AS logged
