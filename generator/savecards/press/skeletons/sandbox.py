"""Jinja, confined to the assets."""

from collections.abc import Callable
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.sandbox import SandboxedEnvironment

from savecards.common.errors import refusal
from savecards.common.files import decode
from savecards.press.assets import Assets


class _Sandbox(SandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Our values are named tuples, whose fields are all safe, and checking each would double a template's time."""
        if attribute in getattr(type(obj), "_fields", ()) and isinstance(obj, tuple):
            return getattr(obj, attribute)
        return super().getattr(obj, attribute)


def sandbox(loader: jinja2.BaseLoader) -> jinja2.Environment:
    return _Sandbox(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


class Loader(jinja2.BaseLoader):
    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.sources: dict[str, str] = {}  # each template asked for, with its digest

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        name = f"templates/{template}"
        self.sources[name] = self.assets.digest(name)
        if self.assets.find(name) is None:
            raise jinja2.TemplateNotFound(template)
        source = decode(self.assets.read(name), self.assets.shown(name)).text
        if not self.assets.is_ours(name):
            self._check_blocks(environment, environment.parse(source, template, name), name)
        return source, name, lambda: True

    def _check_blocks(self, environment: jinja2.Environment, tree: nodes.Template, name: str) -> None:
        """Jinja drops a block that no parent has, so a slip in its name would print a card without its targets."""
        known: set[str] = set()
        parents: list[str] = []
        parent = tree
        while (link := parent.find(nodes.Extends)) and isinstance(link.template, nodes.Const):
            above = f"templates/{link.template.value}"
            if above in parents or self.assets.find(above) is None:
                return  # rendering reports it
            parents.append(above)
            parent = environment.parse(decode(self.assets.read(above), self.assets.shown(above)).text, above, above)
            known |= {block.name for block in parent.find_all(nodes.Block)}
        for block in tree.body if parents else ():
            if isinstance(block, nodes.Block) and block.name not in known:
                message = f'no template above has a block "{block.name}". They have: {", ".join(sorted(known))}.'
                raise refusal(f"{self.assets.shown(name)}, line {block.lineno}", message)
