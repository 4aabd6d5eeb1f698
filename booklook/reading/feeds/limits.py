"""What the feed reader takes and keeps. Nothing is imported, as `--help` shows some."""

REFRESH_MINUTES = 30
FETCH_SECONDS = 20  # for everything: looking up, redirects and the last byte
PARSING_SECONDS = 30  # of CPU, for one feed and its HTML
MOST_REDIRECTS = 5
FEED_MEGABYTES = 10
LARGEST_FEED = FEED_MEGABYTES * 2**20
MOST_FEEDS = 500
LONGEST_ADDRESS = 2000

ITEMS_KEPT = 1000  # of each feed
ITEMS_RANKED = 1000
LONGEST_TITLE = 300
LONGEST_ITEM = 300_000  # characters of HTML

LONGEST_VISIT = 6 * 3600  # seconds
MOST_SCROLLS = 400
MOST_SELECTIONS = 20
