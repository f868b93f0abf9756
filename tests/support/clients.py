"""A program calling the API, and a browser without JavaScript, both inside the test's process."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup
from werkzeug.datastructures import MultiDict

PIN = "246810"
BEARER = {"Authorization": f"Bearer {PIN}"}


class Api:
    def __init__(self, app):
        self.client = app.test_client()

    def __call__(self, method, path, body=None, status=200):
        url = path if path.startswith("/api") else f"/api/nights{path}"
        response = self.client.open(url, method=method, json=body, headers=BEARER)
        assert response.status_code == status, response.text
        return response.json if response.is_json else response.data


class Browser:
    """Sends what a page's own forms would send. From another address, it is a device on the Wi-Fi."""

    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address

    def tab(self):
        other = object.__new__(Browser)
        vars(other).update(vars(self))
        return other

    def open(self, url, method="GET", **options):
        self.response = self.client.open(url, method=method, follow_redirects=True, **options)
        self.url = self.response.request.full_path.removesuffix("?")
        is_html = self.response.mimetype == "text/html"
        self.page = BeautifulSoup(self.response.text if is_html else "", "html.parser")
        return self

    @property
    def text(self):
        return words(self.page)

    @property
    def token(self):
        return self.page.select_one("[name=csrf_token]")["value"]

    def follow(self, label):
        return self.open(urljoin(self.url, self._find("a", label)["href"]))

    def press(self, label, /, within=None, **typed):
        """Press a button, having typed into fields. A double underscore stands for a dash."""
        button = self._find("button", label, within)
        form = self.page.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
        data = form_data(form)
        for name, value in typed.items():
            data.setlist(name.replace("__", "-"), value if isinstance(value, list) else [value])
        if button.has_attr("name"):
            data.add(button["name"], button.get("value", ""))
        return self.open(
            urljoin(self.url, form.get("action", "")), form.get("method", "get").upper(), data=data
        )

    def _find(self, tag, label, within=None):
        scope = self.page.select_one(within) if within else self.page
        found = [element for element in scope.find_all(tag) if words(element).startswith(label)]
        assert found, f"No {tag} “{label}” in: {self.text}"
        return found[0]


def words(element):
    return " ".join(element.get_text().split())


def form_data(form):
    data = MultiDict()
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            data.add(field["name"], (field.select_one("[selected]") or field.option)["value"])
        elif field.name == "textarea":
            data.add(field["name"], field.get_text())
        elif field.get("type") != "file" and (
            field.get("type") not in ("radio", "checkbox") or field.has_attr("checked")
        ):
            data.add(field["name"], field.get("value", ""))
    return data
