"""Submit a page's forms as a browser without JavaScript does."""

import html
from html.parser import HTMLParser


class ButtonParser(HTMLParser):
    """Collects each POST button as (label, the form's aria-label, URL, fields)."""

    def __init__(self, text):
        super().__init__()
        self.buttons, self._form, self._button = [], {}, None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self._form, self._fields = attributes, {}
        elif tag == "input" and attributes.get("type") == "hidden":
            self._fields[attributes["name"]] = attributes["value"]
        elif tag == "button" and self._form.get("method") == "post":
            self._button, self._label = attributes, ""

    def handle_data(self, data):
        if self._button is not None:
            self._label += data

    def handle_endtag(self, tag):
        if tag == "button" and (button := self._button) is not None:
            fields = self._fields | ({button["name"]: button["value"]} if "name" in button else {})
            url = button.get("formaction", self._form["action"])
            self.buttons.append((self._label.strip(), self._form.get("aria-label", ""), url, fields))
            self._button = None


class Page:
    """A loaded page. It goes stale like a browser tab: its buttons can be clicked at any later time."""

    def __init__(self, client, response):
        self._client, self.url, self.status_code = client, str(response.url), response.status_code
        self.text, self.buttons = " ".join(html.unescape(response.text).split()), ButtonParser(response.text).buttons

    def click(self, label, form_name="", **typed):
        """Click the first button with `label` in a form whose aria-label contains `form_name`."""
        matches = [(url, fields) for text, name, url, fields in self.buttons if text == label and form_name in name]
        assert matches, f"There is no button {label!r} on {self.url}."
        url, fields = matches[0]
        return Page(self._client, self._client.post(url, data=fields | typed, follow_redirects=True))


def open_page(client, url):
    return Page(client, client.get(url).raise_for_status())
