"""Jinja, confined to the assets and set up for speed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from savecards.errors import refusal
from savecards.files import decode
from savecards.press.assets import Assets
from savecards.press.cache import Cache, code_version


def sandbox(assets: Assets, cache: Cache) -> jinja2.Environment:
    return _Sandbox(
        loader=_Loader(assets),
        bytecode_cache=_Bytecode(cache),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("escape = environment.escape")


_escaped_text = lru_cache(maxsize=4096)(escape)


class _Sandbox(SandboxedEnvironment):
    code_generator_class = _Compiler

    @staticmethod
    def escape(value: Any) -> Markup:
        """Every card repeats the same labels, and escaping them anew was a third of the time in templates."""
        kind = type(value)
        return _escaped_text(value) if kind is str else value if kind is Markup else escape(value)


class _Loader(jinja2.BaseLoader):
    def __init__(self, assets: Assets) -> None:
        self.assets = assets

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        name = f"templates/{template}"
        if self.assets.find(name) is None:
            raise jinja2.TemplateNotFound(template)
        source = decode(self.assets.read(name), self.assets.shown(name))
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
            parent = environment.parse(decode(self.assets.read(above), self.assets.shown(above)), above, above)
            known |= {block.name for block in parent.find_all(nodes.Block)}
        for block in tree.body if parents else ():
            if isinstance(block, nodes.Block) and block.name not in known:
                message = f'no template above has a block "{block.name}". They have: {", ".join(sorted(known))}.'
                raise refusal(f"{self.assets.shown(name)}, line {block.lineno}", message)


class _Bytecode(jinja2.BytecodeCache):
    """Compiling the templates would be a tenth of a small run."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if content := self.cache.get(self._key(bucket)):
            bucket.bytecode_from_string(content)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.cache.put(self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return f"template {code_version()} {bucket.key} {bucket.checksum}"
