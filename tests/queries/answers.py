"""What the tests of the named queries share. A query's own test is called test_NAME, and asks it through `ask`."""

from scipy.stats import binomtest, norm

from booklook.exploring.querying import run_query


def ask(library, name, **parameters):
    return run_query(library, name, parameters)[0].rows


def columns(rows, *names):
    return [tuple(row[name] for name in names) if len(names) > 1 else row[names[0]] for row in rows]


def wilson_low(votes, total, errors=1.96):
    return binomtest(votes, total).proportion_ci(2 * norm.cdf(errors) - 1, "wilson").low
