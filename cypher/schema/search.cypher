// Find a book by part of its title or author
CREATE TEXT INDEX book_search IF NOT EXISTS FOR (book:Book) ON (book.search)
