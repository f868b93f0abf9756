import pytest

from bunco_host.rules.names import first_names


@pytest.mark.parametrize(
    ("partners", "shown"),
    [
        (["Priya Ramachandran", "Tess"], ["Priya", "Tess"]),
        (["Kim R.", "kim T."], ["Kim R.", "kim T."]),
        (["Carol", "Carol Ann"], ["Carol", "Carol Ann"]),
    ],
)
def test_first_names_do_unless_partners_share_one(partners, shown):
    assert first_names(partners) == shown
