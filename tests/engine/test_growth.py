import numpy as np
import pytest

from engine.experiments.growth import LAWS, fit_growth

SIZES = [16, 64, 256, 1024, 4096]


@pytest.mark.parametrize("law", LAWS)
def test_a_law_is_found_through_noise(law):
    noise = np.array([1.02, 0.98, 1.01, 0.99, 1])
    sizes = [2, 5, 9, 13, 17] if law == "2^N" else SIZES
    growth = fit_growth(sizes, 3 * LAWS[law](np.array(sizes, float)) * noise)
    assert (growth.law, growth.rivals) == (law, ())
    assert growth.constant == pytest.approx(3, rel=0.01)


def test_a_narrow_range_cannot_tell_laws_apart():
    assert "cannot tell from N log N" in str(fit_growth([1000, 1020, 1040], [2010, 2030, 2090]))


def test_a_law_that_is_not_listed_is_called_a_poor_fit():
    assert "a poor fit" in str(fit_growth(SIZES, [n**5 for n in SIZES]))


def test_two_sizes_are_too_few():
    assert fit_growth([1, 16, 64], [0, 32, 128]) is None
