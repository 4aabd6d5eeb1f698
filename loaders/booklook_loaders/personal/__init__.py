"""One reader's shelves, as the services that keep them export them."""
