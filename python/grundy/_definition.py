"""The source of a live function, if Python still has it."""

import __future__

import ast
import copy
import dis
import functools
import inspect
from collections.abc import Iterator
from types import CodeType

from ._literal import Untranslatable

# These depend on the layout of the code, or on whether its file imports a name or assigns it.
INCIDENTAL = {"EXTENDED_ARG", "NOP", "PUSH_NULL"}


@functools.lru_cache(maxsize=256)
def definition(code: CodeType, file: str) -> tuple[ast.FunctionDef, list[str]]:
    """Its tree, with the line numbers of its file, and the global names that it reads."""
    if code.co_name == "<lambda>":
        raise Untranslatable("it is a lambda, or calls one by name")
    try:
        lines, first = inspect.getsourcelines(code)
        # Taking the indentation off would change a string of several lines.
        is_indented = lines[0][0].isspace()
        tree = ast.parse("if 1:\n" * is_indented + "".join(lines))
    except (OSError, SyntaxError, IndexError):
        raise Untranslatable(f"Python has not kept the source of {code.co_name}") from None
    ast.increment_lineno(tree, first - 1 - is_indented)
    node = next((node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)), None)
    if node is None or not _compiles_to(node, code):
        raise Untranslatable(f"the source of {code.co_name} in {file} is not the code that Python loaded")
    return node, list(dict.fromkeys(step.argval for step in _steps(code) if step.opname == "LOAD_GLOBAL"))


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _steps(code: CodeType) -> Iterator[dis.Instruction]:
    return (step for inner in _codes(code) for step in dis.get_instructions(inner))


def _meaning(code: CodeType) -> list[tuple[str, object]]:
    return [
        (
            step.opname.replace("LOAD_METHOD", "LOAD_ATTR"),
            None if step.opcode in dis.hasjrel or isinstance(step.argval, CodeType) else step.argval,
        )
        for step in _steps(code)
        if step.opname not in INCIDENTAL
    ]


def _compiles_to(node: ast.FunctionDef, code: CodeType) -> bool:
    """A file may have been edited since it was imported."""
    renamed = copy.copy(node)
    renamed.name = "<rules>"
    module = ast.parse(f"def scope({', '.join(code.co_freevars)}): pass")
    module.body[0].body = [renamed]  # type: ignore[attr-defined]
    flags = code.co_flags & __future__.annotations.compiler_flag
    try:
        compiled = compile(module, "<rules>", "exec", flags=flags, dont_inherit=True)
    except SyntaxError:
        return False
    return any(it.co_name == renamed.name and _meaning(it) == _meaning(code) for it in _codes(compiled))
