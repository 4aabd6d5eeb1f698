import numpy as np
import pytest

from booklook.errors import BookLookError
from booklook.models.sampling import sample_opinions
from booklook.models.squares import SquaresSettings
from booklook.models.svd import SvdSettings
from booklook.shelves import NO_OPINION
from tests.models.planted import snapshot_of, whole_library


@pytest.fixture(scope="module")
def shelves():
    return snapshot_of(whole_library().ratings).shelves


def test_settings_are_read_from_text():
    assert SvdSettings.parse({"passes": "2", "ridge": "0.5"}) == SvdSettings(passes=2, ridge=0.5)


@pytest.mark.parametrize(
    ("kind", "name", "value", "complaint"),
    [
        (SvdSettings, "passes", "2.5", "takes a whole number"),
        (SvdSettings, "passes", "0", "must be above 0"),
        (SvdSettings, "seed", "-1", "must be 0 or more"),
        (SvdSettings, "ridge", "lots", "takes a number"),
        (SvdSettings, "ridge", "nan", "must be above 0"),
        (SvdSettings, "ridge", "inf", "must be above 0"),
        (SquaresSettings, "classifier", "forest", "Choose from: logistic"),
    ],
)
def test_a_bad_value_is_refused_by_name(kind, name, value, complaint):
    with pytest.raises(BookLookError, match=f"{name}.*{complaint}"):
        kind.parse({name: value})


def test_a_sample_has_its_size_and_only_opinions(shelves):
    opinions = shelves.opinions != NO_OPINION
    sample = sample_opinions(shelves, 500, 0, "learn")
    assert sample.sum() == (sample & opinions).sum() == 500
    np.testing.assert_array_equal(sample_opinions(shelves, len(shelves), 0, "learn"), opinions)


def test_each_seed_and_purpose_has_its_own_sample(shelves):
    sample = sample_opinions(shelves, 500, 0, "learn")
    np.testing.assert_array_equal(sample_opinions(shelves, 500, 0, "learn"), sample)
    for seed, purpose in [(1, "learn"), (0, "calibrate")]:
        assert (sample_opinions(shelves, 500, seed, purpose) & sample).sum() < 100


def test_a_sample_comes_from_few_readers(shelves):
    assert len(set(shelves.readers[sample_opinions(shelves, 240, 0, "learn")])) <= 40


def test_a_sample_to_hide_leaves_each_reader_a_history(shelves):
    first_six = shelves.only(np.arange(len(shelves)) - shelves.starts[shelves.readers] < 6)
    for in_runs, keeps_all in [(False, True), (True, False)]:
        hidden = sample_opinions(first_six, 200, 0, "hold out", in_runs=in_runs)
        assert (set(first_six.readers[~hidden]) == set(first_six.readers)) == keeps_all
