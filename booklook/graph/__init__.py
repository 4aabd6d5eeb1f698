"""The library in Neo4j: the local server, the query runner, and writing and reading a Catalogue."""
