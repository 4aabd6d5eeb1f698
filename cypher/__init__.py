"""Every query that BookLook runs, one to a file."""
