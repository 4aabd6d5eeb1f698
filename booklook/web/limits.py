"""Where the server listens, and what a request may ask for. Nothing is imported, as `--help` shows some."""

USUAL_HOST, USUAL_PORT = "127.0.0.1", 8000

LONGEST_LIST = 100
MOST_NAMED = 100  # books or tags in one parameter
LONGEST_SHELF_PAGE = 1000
LONGEST_TEXT = 1000  # characters in an id, a title or a search
LARGEST_BODY = 64 * 2**10

NOTICE_SECONDS = 3600  # how long a change can be undone
MAX_NOTICES = 50  # per reader

READER_RATE = 10  # requests a second
BURST_SECONDS = 10  # a caller who has been quiet may spend this much of their rate at once
COSTLY_REQUEST = 25  # what an upload or a download counts as

UPLOAD_PATHS = frozenset({"/api/import", "/import", "/desk/feeds/upload"})
COSTLY_PATHS = UPLOAD_PATHS | {"/api/export", "/export"}
