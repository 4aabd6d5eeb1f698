// Each Reader has its own id
CREATE CONSTRAINT reader_id IF NOT EXISTS FOR (reader:Reader) REQUIRE reader.id IS UNIQUE
