// Take the library's write lock
// Every write starts with this. Constraints work per relationship type, so only a lock keeps a pair to one relationship.
//
// A SET that reads its own property takes two locks on the node, and gives the first back. A waiter would hold that one,
// and deadlock with the holder's next such SET, as in forget.cypher. So writers queue at a constant SET, which takes one.
MATCH (library:Library)
SET library.lock = true
REMOVE library.lock
WITH library
SET library.revision = library.revision + 1
