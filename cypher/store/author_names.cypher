// Every author's name, straight from the index
MATCH (author:Author) WHERE author.name IS NOT NULL
RETURN collect(author.name) AS names
