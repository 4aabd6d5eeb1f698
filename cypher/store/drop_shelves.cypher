// Take books off readers' shelves
UNWIND $rows AS row
MATCH (:Reader {id: row.reader})-[shelved]->(:Book {id: row.book})
DELETE shelved
