"""Neo4j Browser, with a guided tour, favourites and a style."""
