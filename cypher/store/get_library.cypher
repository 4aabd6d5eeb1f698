// The Library node, and whether the database holds anything at all
OPTIONAL MATCH (library:Library)
RETURN properties(library) AS library, EXISTS { MATCH () } AS occupied
