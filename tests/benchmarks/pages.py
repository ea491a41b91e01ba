"""Time every main page of a campaign with 500 characters and 100,000 log entries.

    python -m tests.benchmarks.pages [--database NAME]

Each figure is the median of the server's time for a page and the parts that it then loads, through
all the middleware, with no markup left over from an earlier request.
"""

import argparse

from tests.benchmarks.databases import DATABASES, installed


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--database", choices=DATABASES)
    chosen = [each for each in DATABASES if parser.parse_args().database in (None, each)]
    results = {}
    for database in chosen:
        with installed(database) as install:
            results[database] = install.call("tests.benchmarks.long_campaign.time_pages")
    print(f"{'ms (CPU of the web process)':<32}" + "".join(f"{each:>14}" for each in chosen))
    for page in results[chosen[0]]:
        cells = ("{:.0f} ({:.0f})".format(*results[each][page]) for each in chosen)
        print(f"{page:<32}" + "".join(f"{cell:>14}" for cell in cells))


if __name__ == "__main__":
    main()
