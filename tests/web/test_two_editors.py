"""A form that saves a whole plan, set of rules or group, left open while another screen changes it."""

import pytest

from bunco_host.hosting import groups

ASKED = "This was changed on another screen"

#: Each form's address and button, and a field with two things to type in it.
FORMS = {
    "plan": ("{night}/plan", "Save", "name", "Dee’s night", "Kim’s night"),
    "night's rules": ("{night}/rules", "Save", "sets", "2", "3"),
    "group's rules": ("{group}/rules", "Save", "sets", "2", "3"),
    "details": ("{group}/details", "Save", "name", "Oak", "Maple"),
    "member": ("{group}/people/{member}", "Save", "name", "Beverly", "Bevvy"),
}


class Editor:
    def __init__(self, host, url, button, field):
        self.browser, self.url, self.button, self.field = host.tab().open(url), url, button, field

    def save(self, value):
        return self.browser.press(self.button, **{self.field: value}).text

    def stored(self):
        box = self.browser.tab().open(self.url).page.select_one(f"[name={self.field}]")
        return (box.select_one("[selected]") or box)["value"]


@pytest.fixture(params=FORMS.values(), ids=list(FORMS))
def two_screens(request, db, host, party):
    path, button, field, *values = request.param
    night = party()
    group = groups.get_group(db, night.do(groups.group_from_night, "Elm Street"))
    url = path.format(night=night.url, group=f"/groups/{group.id}", member=group.members[0].id)
    return Editor(host, url, button, field), Editor(host, url, button, field), *values


def test_the_second_is_asked_once_and_keeps_what_she_typed(two_screens):
    first, second, hers, mine = two_screens
    assert ASKED not in first.save(hers)
    assert ASKED in second.save(mine)
    assert first.stored() == hers
    assert ASKED not in second.browser.press(second.button).text
    assert first.stored() == mine


def test_she_is_asked_again_if_it_changes_again(host, two_screens):
    first, second, hers, mine = two_screens
    original = first.stored()
    first.save(hers)
    second.save(mine)
    Editor(host, first.url, first.button, first.field).save(original)
    assert ASKED in second.save(mine)
    assert first.stored() == original


def test_a_double_tap_is_not_questioned(two_screens):
    first, second, hers, _ = two_screens
    typing = f"{hers} " if first.field == "name" else hers
    assert ASKED not in first.save(typing) + second.save(typing)
    assert first.stored() == hers


def test_a_page_that_back_brings_back_is_not_asked_about_its_own_change(two_screens):
    first, second, hers, mine = two_screens
    as_left = first.browser.tab()
    first.save(hers)
    first.browser = as_left.tab()
    assert ASKED not in first.save(mine)
    assert first.stored() == mine
    assert ASKED in second.save(hers)


def test_an_old_plan_names_the_guests_that_it_would_drop(host, party):
    url = f"{party(4).url}/plan"
    old = host.tab().open(url)
    names = old.page.select_one("[name=players]").text
    host.open(url).press("Save", players=f"{names}\nLatecomer")
    assert "Saving would take Latecomer off the list." in old.press("Save").text
