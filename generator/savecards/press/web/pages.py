"""A template and its values to one HTML file that loads nothing."""

import base64
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial

from markupsafe import Markup

from savecards.common.errors import UserError
from savecards.common.files import decode
from savecards.press.press import Press
from savecards.press.skeletons.sandbox import Loader, sandbox
from savecards.press.skeletons.templates import explained
from savecards.press.values import FirstThatFits, Icon, Marked, Picture
from savecards.press.web.icons import icon_svg
from savecards.press.web.styles import Styles
lazy from savecards.press.web.pictures import picture_urls

# It is not a template, so that no one's own can drop the policy. Only the script with this digest runs.
_DOCUMENT = """<!doctype html>
<html lang="{language}" class="{classes}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-{digest}'; \
style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>
"""


class WebPages:
    """Those of one template, which is the body of each. Its stylesheet and script are named as it is."""

    def __init__(self, press: Press, name: str, pictures: Iterable[Picture]) -> None:
        self._assets, self._template, self._theme = press.assets, f"{name}.html", press.theme
        self._styles = Styles(press, [f"templates/{name}.css", *filter(None, [press.assets.css])])
        script = self._script(f"templates/{name}.js")
        self._digest = base64.b64encode(hashlib.sha256(script).digest()).decode()
        self._ending = b'\n<script type="module">' + script + b"</script>\n</body>\n</html>\n"
        pictures = list(dict.fromkeys(pictures))
        self._picture_urls = picture_urls(pictures, press.track) if pictures else {}
        self._icon = cache(partial(icon_svg, press.fonts))
        self._environment = sandbox(Loader(press.assets))
        self._environment.finalize = self._shown
        self._environment.filters["icon"] = self._icon
        self._environment.tests["marked"] = lambda value: isinstance(value, Marked)

    def page(self, values: Mapping[str, object], title: str, language: str, classes: Sequence[str]) -> bytes:
        try:
            body = self._environment.get_template(self._template).render(values)
        except UserError:
            raise
        except Exception as error:  # a user's template can raise anything
            raise explained(error, self._assets, self._template, values) from None
        head = Markup(_DOCUMENT).format(
            language=language, classes=" ".join([*classes, self._theme]), digest=self._digest, title=title
        )
        styles = self._styles.for_text(body)
        return b"".join([head.encode(), styles, b"</style>\n</head>\n<body>\n", body.encode(), self._ending])

    def _script(self, name: str) -> bytes:
        """As a browser will read it, since the policy holds its digest."""
        text = decode(self._assets.read(name), self._assets.shown(name)).text
        return text.replace("\r\n", "\n").replace("\r", "\n").replace("</script", "<\\/script").encode()

    def _shown(self, value: object) -> object:
        """A page has room for the fullest wording of anything."""
        match value:
            case str() | int():  # as most are
                return value
            case Marked(inner) | FirstThatFits((inner, *_)):
                return self._shown(inner)
            case Icon(name):
                return self._icon(name)
            case Picture():
                return Markup('<img alt="" src="{}">').format(self._picture_urls[value])
        return value
