"""Download Neo4j and its add-ons now, and not on first use: python scripts/fetch_jars.py"""

from concurrent.futures import ThreadPoolExecutor

from booklook.graph import jars
from booklook.graph.add_ons import ADD_ONS


def main() -> None:
    with ThreadPoolExecutor() as pool:
        downloads = [pool.submit(jars.fetch, jars.pinned_jars()), *(pool.submit(add_on.fetch) for add_on in ADD_ONS)]
    for download in downloads:
        download.result()


if __name__ == "__main__":
    main()
