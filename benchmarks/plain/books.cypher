// Create books
UNWIND $rows AS row
CREATE (book:Book)
SET book = row
