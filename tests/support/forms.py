"""A form as its page drew it, to be sent later, or twice."""

import re
from html import unescape

from tests.limits.pages import Page


class OpenForm:
    """The first form that posts and has the field `having`, or has that value, or that word in its address."""

    def __init__(self, browser, path, having, html=None):
        self.browser, self.path, self.having = browser, path, having
        forms = [form for form in Page(path, html or browser.get(path).text).forms if form.method == "POST"]
        self.form = next(form for form in forms if having in _words_of(form))
        self.fields = self.form.fields

    def post(self, fields=None, /, **more):
        """A field that is None is left out, as an unticked box is."""
        data = {name: value for name, value in (self.fields | (fields or {}) | more).items() if value is not None}
        return self.browser.client.post(self.form.action, data=data)

    def send(self, fields=None, /, **more):
        """The page that the browser ends on."""
        response = self.post(fields, **more)
        return self.browser.get(response.location, follow_redirects=True) if response.location else response

    def as_returned(self, response):
        return OpenForm(self.browser, self.form.action, self.having, response.text)


def _words_of(form):
    return {*form.fields, *form.fields.values(), *dict(form.optional), *re.split(r"\W", form.action)}


def text_of(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())
