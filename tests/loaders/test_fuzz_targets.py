import pytest

from fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_a_fuzz_target_accepts_its_seeds(name, tmp_path_factory):
    """From a seed that is refused, the fuzzer would never get past the first check."""
    assert TARGETS[name].seeds
    for seed in TARGETS[name].seeds:
        TARGETS[name].parse(seed, tmp_path_factory.mktemp("fuzz"))
