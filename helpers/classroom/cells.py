"""What a cell defines, uses and checks, found without running it."""

import ast
import dis
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

# Timing a cell must not hide its code, and marking installs nothing.
_WRAPPER = re.compile(r"^%%(?:time|capture)\b.*|^([ \t]*)%time[ \t]+", re.MULTILINE)
_INSTALL = re.compile(r"^([ \t]*)[!%](?:pip|conda|uv|apt)\b.*", re.MULTILINE)
# All that can be read from a cell that is not valid Python.
_DEFINITION = re.compile(r"^(?:(?:def|class) +(\w+)|(\w+) *=(?!=))", re.MULTILINE)
_CHECK = re.compile(r"""^exercises\.check\(\s*["'](\w+)["']""", re.MULTILINE)
EVERY_NAME = "*"  # what `from numpy import *` defines


@dataclass
class Cell:
    source: str
    defines: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # as in table[0] = 1, or table.append(1)
    uses: set[str] = field(default_factory=set)  # as it runs, before defining them itself
    uses_later: set[str] = field(default_factory=set)  # whenever its functions are called
    # Each exercise that it checks, and the arguments that follow the exercise's name.
    checks: dict[str, str] = field(default_factory=dict)


def sources(notebook: bytes, kind: str) -> list[str]:
    """The text of each "code" or "markdown" cell."""
    cells = json.loads(notebook)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == kind]


def read_cell(source: str) -> Cell:
    cell = Cell(_INSTALL.sub(r"\1pass", _WRAPPER.sub(r"\1", source)))
    try:
        with warnings.catch_warnings(action="ignore"):
            python = TransformerManager().transform_cell(cell.source)
            tree = ast.parse(python)
            # Each by itself, or whatever follows a `while True` would be compiled away.
            codes = [compile(ast.Module([each], []), "<cell>", "exec") for each in tree.body]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        cell.defines = {function or name for function, name in _DEFINITION.findall(source)}
        cell.checks = dict.fromkeys(_CHECK.findall(source), "")
        return cell
    cell.source = python
    # Bytecode lists the names in the order of their use, with every scope already worked out.
    for step in (step for code in codes for step in dis.get_instructions(code)):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            cell.defines.add(step.argval)
        elif _loads(step) and step.argval not in cell.defines:
            cell.uses.add(step.argval)
    cell.uses_later = {name for code in codes for name in _globals_within(code)}
    for node in _outside_functions(tree):
        match node:
            case ast.alias(name, alias):
                cell.imports.add(alias or name.partition(".")[0])
            case ast.Expr(ast.Call(ast.Attribute() as target)):
                cell.changes.add(_root(target))
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                cell.changes.add(_root(node))
            case ast.Call(
                ast.Attribute(ast.Name("exercises"), "check"),
                [ast.Constant(str(name)), *arguments],
                keywords,
            ):
                cell.checks[name] = ", ".join(map(ast.unparse, [*arguments, *keywords]))
    cell.defines |= cell.imports
    return cell


def _loads(step: dis.Instruction) -> bool:
    return step.opname in ("LOAD_NAME", "LOAD_GLOBAL")


def _globals_within(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (step.argval for step in dis.get_instructions(inner) if _loads(step))
            yield from _globals_within(inner)


def _outside_functions(tree: ast.AST) -> Iterator[ast.AST]:
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def _root(target: ast.expr) -> str:
    while isinstance(target, ast.Attribute | ast.Subscript):
        target = target.value
    return target.id if isinstance(target, ast.Name) else ""
