import pytest

from bunco_host.rules.names import first_names, name_order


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


def test_letters_with_strokes_and_joined_letters_are_filed_with_their_plain_ones():
    names = ["Ada", "Æsa", "Ali", "Đào", "Dee", "ʻIolani", "Łucja", "Mia", "Øydis", "Pat", "Þóra", "Zoe"]  # noqa: RUF001
    assert sorted(set(names), key=name_order) == names
