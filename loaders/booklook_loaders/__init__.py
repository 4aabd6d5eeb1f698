"""Files in, a checked Catalogue out. Nothing here knows about Neo4j."""
