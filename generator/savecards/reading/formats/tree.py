"""The tree that JSON and YAML both parse to: text, lists, and mappings that know their lines."""

from savecards.common.errors import UserError, refusal

MAX_DEPTH = 40
MAX_VALUES = 1_000_000

type Node = str | list[Node] | Mapping


class Commented(str):
    """Text with a comment beside it or over it, which may say that it is sold, or secret."""

    comment: str


class Mapping(dict[str, Node]):
    __slots__ = ("is_merged", "line", "lines", "repeated")

    def __init__(self, line: int = 1) -> None:
        self.line = line
        self.lines: dict[str, int] = {}
        self.repeated: tuple[str, int] | None = None
        self.is_merged = False  # into another, as YAML's "<<" does

    def add(self, key: str, value: Node, line: int) -> None:
        if key in self and not self.repeated:
            self.repeated = key, line
        self[key], self.lines[key] = value, line

    def find(self, path: str) -> tuple[Node | None, int]:
        """The value at a dotted path, and the line where the path ends or breaks off."""
        node: Node = self
        line = self.line
        for key in path.split("."):
            if not isinstance(node, Mapping) or key not in node:
                return None, line
            line = node.lines[key]
            node = node[key]
        return node, line

    def text(self, path: str) -> str:
        node = self.find(path)[0]
        return node.strip() if isinstance(node, str) else ""

    def mappings(self, path: str) -> list[Mapping]:
        node = self.find(path)[0]
        return [item for item in node if isinstance(item, Mapping)] if isinstance(node, list) else []


def too_deep(source: str) -> UserError:
    return refusal(source, f"is nested past the limit of {MAX_DEPTH} levels.")


def too_many_values(source: str) -> UserError:
    return refusal(source, f"is over the limit of {MAX_VALUES:,} values.")
