// The baseline: one pair's squares, by matching every whole walk with no hint to the planner
// Cypher never uses a relationship twice in a pattern, which leaves out the walks that are no squares.
MATCH (:Reader {id: $reader})-[a:LOVES|HATES]->()<-[b:LOVES|HATES]-()-[c:LOVES|HATES]->(:Book {id: $book})
RETURN left(type(a), 1) + left(type(b), 1) + left(type(c), 1) AS configuration, count(*) AS squares
