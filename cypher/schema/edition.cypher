// Each Edition has its own id
CREATE CONSTRAINT edition_id IF NOT EXISTS FOR (edition:Edition) REQUIRE edition.id IS UNIQUE
