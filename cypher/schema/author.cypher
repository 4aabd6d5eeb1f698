// Each Author has its own name
CREATE CONSTRAINT author_name IF NOT EXISTS FOR (author:Author) REQUIRE author.name IS UNIQUE
