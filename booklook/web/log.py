"""The server's log, on stderr."""

import logging

from booklook.progress import printable


class PrintableFormatter(logging.Formatter):
    """A message or a traceback can quote a title or a feed."""

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, super().format(record).split("\n")))


def start_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(PrintableFormatter("%(asctime)s %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.getLogger("booklook").setLevel(logging.INFO)
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # it would report an outage twice a second
