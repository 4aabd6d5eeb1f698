// Each Book has its own id
CREATE CONSTRAINT book_id IF NOT EXISTS FOR (book:Book) REQUIRE book.id IS UNIQUE
