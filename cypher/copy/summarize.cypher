// The sizes of the database, and the revision that every write by BookLook raises
CALL () { MATCH (node) RETURN count(node) AS node_count, coalesce(max(id(node)), -1) + 1 AS node_id_limit }
CALL () { MATCH ()-[r]->() RETURN count(r) AS relationship_count, coalesce(max(id(r)), -1) + 1 AS relationship_id_limit }
RETURN node_count, node_id_limit, relationship_count, relationship_id_limit,
       COLLECT { MATCH (library:Library) RETURN library.revision } AS revisions
