"""Running a template: what varies comes out as slot values, and what remains is the skeleton."""

import traceback
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.compiler import CodeGenerator, Frame
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from generator.errors import UserError, refusal
from generator.files import decode
from generator.pieces.page import Page, Rich
from generator.press.assets import Assets
from generator.press.cache import Cache, code_version

Text = str | Rich


class Marked(NamedTuple):
    """A value to set in its slot's marked style."""

    text: Text


Value = Text | Marked


class Filling(NamedTuple):
    skeleton: str
    values: list[Value]
    subjects: dict[int, str]  # by slot, where a value is about someone other than the page


class Templates:
    def __init__(self, assets: Assets, cache: Cache) -> None:
        self._assets = assets
        self._values: list[Value] = []
        self._subjects: dict[int, str] = {}
        self._environment = _Sandbox(
            loader=_Loader(assets),
            bytecode_cache=_Bytecode(cache),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters["slot"] = self._slot
        self._environment.globals["logo"] = f"../{assets.logo}" if assets.logo else ""

    def fill(self, page: Page) -> Filling:
        self._values, self._subjects = [], {}
        try:
            skeleton = self._environment.get_template(page.template).render(page.values)
        except UserError:
            raise
        except Exception as error:  # a user's template can raise anything
            raise self._explained(error, page) from None
        return Filling(skeleton, self._values, self._subjects)

    # Asking for the context keeps Jinja from running the filter just once, at compile time, on a constant.
    @jinja2.pass_context
    def _slot(self, _context: Any, value: Any, marked: Any = None, room_for: str = "", about: str = "") -> Markup:
        if type(value) is not str and type(value) is not Rich:
            value = "" if value is None else str(value)
        index = len(self._values)
        self._values.append(Marked(value) if marked else value)
        if about:
            self._subjects[index] = str(about)
        return _slot_markup(index, marked is not None, room_for)

    def _explained(self, error: Exception, page: Page) -> UserError:
        place = self._assets.shown(f"templates/{page.template}")
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename.startswith("templates/"):
                place = f"{self._assets.shown(frame.filename)}, line {frame.lineno}"
        if isinstance(error, jinja2.TemplateNotFound):
            return refusal(place, f"{error.name} is not a file in the template's folder.")
        message = error.message if isinstance(error, jinja2.TemplateError) else f"{type(error).__name__}: {error}"
        if isinstance(error, jinja2.UndefinedError):
            message = f"{message}. This template gets: {', '.join(sorted(page.values))}."
        return refusal(place, str(message))


@cache
def _slot_markup(index: int, markable: bool, room_for: str) -> Markup:
    mark = Markup("<x-mark></x-mark>" if markable else "")
    content = Markup("<x-room>{}</x-room>").format(room_for) if room_for else "\u00a0"
    return Markup('<x-slot data-index="{}">{}{}</x-slot>').format(index, mark, content)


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
