"""From the members' replies, through a night, to the recap and the next host's plan."""

from playwright.sync_api import expect

from tests.support.circle import in_days, today
from tests.support.party import NAMES
from tests.support.touch import PHONE


def test_replies_a_night_the_recap_and_the_next_hosts_plan(device, server):
    hosts_link = server.club()["link"]
    host = device(permissions=["clipboard-read", "clipboard-write"]).open(hosts_link)
    page = host.page
    host.go("Start a group")
    page.fill("#name", "Maple Street")
    page.fill("#players", "\n".join(NAMES[:8]))
    host.go("Start the group")
    host.go("People")
    page.fill("#players", "Sue Kaye\nZoe Lind")
    page.select_option("#role", "sub")
    host.go("Add to the group")
    host.go("Back to the group")
    host.go("Schedule")
    page.fill("#date", str(today()))
    page.select_option("#repeat", "four_weeks")
    host.go("Add to the schedule")
    host.sees("12 dates added")
    host.go("Back to the group")
    host.go("Members’ page")
    host.tap("[data-copy]")
    host.sees("Copied")

    member = device(PHONE).open(page.evaluate("navigator.clipboard.readText()"))
    member.sees("Bev hosts")
    for name, answer in [
        ("Dee", "Can’t come"),
        ("Tess", "Can’t come"),
        ("Noor", "Coming"),
        ("Sue", "Coming"),
    ]:
        member.go(name)
        member.go(answer)
    assert member.taps == 8

    host.go("Back to the group")
    host.sees("You need 1 sub to fill 2 tables.")
    host.go("Draw the seats")
    member.go("Zoe")
    member.go("Coming")
    page.reload()
    host.sees("Zoe Lind can come, but has no seat")
    host.go("Add to the list")
    host.go("Back to the seating")
    host.go("Start rolling 1s")
    seated = page.locator(".player__name").all_inner_texts()
    assert set(seated) == set(NAMES[:8]) - {"Dee", "Tess"} | {"Sue Kaye", "Zoe Lind"}
    host.tap(page.get_by_role("button", name=f"+ Bunco for {seated[0]}"))
    host.enter(21, 8, 12, 7)
    host.go("See who moves")
    host.go("More")
    host.go("Finish early")
    host.go("Finish")
    host.go("Show me the winners")
    host.go("Recap for the group chat")
    host.tap("[data-copy-recap]")
    host.sees("Copied")
    recap = page.evaluate("navigator.clipboard.readText()")
    assert f"Most Buncos: {seated[0]} (1 Bunco)" in recap
    assert "Thank you for hosting, Bev!" in recap
    assert f"{in_days(28):%B} {in_days(28).day} at 7:00 PM. Carol Ann hosts." in recap

    member.open(recap.split()[-1]).sees(f"Most Buncos: {seated[0]}")
    member.sees("Carol Ann hosts")
    member.go("Bev")
    member.go("Can’t come")

    next_host = device().open(hosts_link)
    next_host.sees("Carol Ann hosts")
    next_host.go("Plan the next night")
    expect(next_host.page.locator("#date")).to_have_value(str(in_days(28)))
    coming = next_host.page.locator("[name=coming]:checked + span").all_inner_texts()
    assert {name.split("\n")[0] for name in coming} == set(NAMES[:8]) - {"Bev"}
    next_host.go("Draw the seats")
    next_host.sees("7 players")
