class InputError(ValueError):
    """A file or value that cannot be used. The message is one line: the cause and the way out."""
