// Find an edition by its ISBN
CREATE INDEX edition_isbn IF NOT EXISTS FOR (edition:Edition) ON (edition.isbn)
