"""Every declared rule is on the form, so that saving the form can never reset one."""

import pytest

from bunco_host.rules.house_rules import SETTINGS, HouseRules
from bunco_host.rules.settings import Switch
from bunco_host.web.screens.rules_form import RulesForm
from tests.support.clients import form_data
from tests.support.rules import OUT_OF_BOUNDS, other_value

ALL_CHANGED = {name: other_value(name) for name in SETTINGS}


def asked_for(host):
    controls = host.page.select("[data-live-form] [name]")
    return {control["name"].partition("-")[0] for control in controls} & set(SETTINGS)


def test_every_rule_is_asked_for_and_survives_saving(host, party):
    night, rules = party(**ALL_CHANGED), HouseRules().changed(ALL_CHANGED)
    for page, button in (("plan", "Save the plan"), ("rules", "Save the changes")):
        assert asked_for(host.open(f"{night.url}/{page}")) == set(SETTINGS)
        assert not host.press(button).page.select("#problems")
        assert night.book.night.rules == rules
    host.open(f"{night.start().url}/rules")
    assert asked_for(host) == {name for name, setting in SETTINGS.items() if setting.in_play}
    assert "are saved" in host.press("Save the changes").text
    assert night.book.night.rules == rules


def test_every_rule_can_be_changed_on_the_form_and_changed_back(host, party):
    night = party()
    for rules in (HouseRules().changed(ALL_CHANGED | {"prizes": []}), HouseRules(prizes=())):
        typed = {
            name: s.as_typed(getattr(rules, name), "$") for name, s in SETTINGS.items() if name != "prizes"
        }
        unticked = {
            name: [] for name, text in typed.items() if isinstance(SETTINGS[name], Switch) and not text
        }
        unticked["by_player"] = []
        host.open(f"{night.url}/rules")
        while host.page.select(".prize-row"):
            host.press("Remove prize 1")
        host.press("Save the changes", **typed | unticked)
        assert night.book.night.rules == rules


@pytest.mark.parametrize("started", [False, True])
def test_old_values_come_back_from_the_form_as_they_were(app, host, party, monkeypatch, started):
    old = HouseRules.stored(OUT_OF_BOUNDS)
    monkeypatch.setattr("bunco_host.web.screens.plan.RulesForm", lambda *_, **__: RulesForm(old, started))
    sent = form_data(host.open(f"{party().url}/rules").page.select_one("[data-live-form]"))
    sent["movement"] = "circle"
    with app.test_request_context(method="POST", data=sent):
        form = RulesForm(old, started)
        assert (form.read_rules(), form.problems) == (old.changed({"movement": "circle"}), {})
