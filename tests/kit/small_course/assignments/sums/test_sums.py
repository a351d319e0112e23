import pytest

from tdlab.checking.fixtures import assert_matches


@pytest.mark.item("scaled")
@pytest.mark.parametrize("factor", [0.5, -0.5], ids=["1/2", "-1/2"])
def test_scaled(probe, rng, factor):
    """Every value is multiplied by the factor."""
    probe((rng.integers(1, 99, size).tolist(), factor) for size in (2, 3, 5))


@pytest.mark.item("spread")
def test_spread(probe, rng):
    """The spread is the highest value less the lowest."""
    probe([(rng.permutation(50)[:size].tolist(),) for size in range(2, 9)] + [([9, 2, 4],)])


@pytest.mark.item("halvings")
def test_halvings(probe, rng):
    """A number is halved until it is 1."""
    probe((size,) for size in (2, 7, 12, int(rng.integers(100, 999))))


@pytest.mark.item("backup")
class TestBackup:
    def test_first_copy(self, student):
        """The first copy has the number 1."""
        assert student.backup("a.txt") == "a.1.txt"

    def test_any_number(self, student):
        """A copy may have any number."""
        assert student.backup("notes.md", number=12) == "notes.12.md"

    def test_two_dots(self, student):
        """The number goes before the last dot."""
        assert_matches(student.backup("a.tar.gz", 2), "a.tar.2.gz")

    def test_no_dot(self, student):
        """A name with no dot gets the number at its end."""
        assert_matches(student.backup("README", 3), "README.3")
