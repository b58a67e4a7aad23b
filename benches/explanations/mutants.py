"""The typing mistakes that one small change to a source file can make."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator

OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Pow],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Lt],
}
CONFUSED = {"r": "c", "c": "r", "nr": "r", "nc": "c", "dr": "dc", "dc": "dr", "row": "column"}
CONFUSED |= {"vertical": "backward", "backward": "vertical", "flip": "transpose", "transpose": "flip"}


def changes(node: ast.AST) -> Iterator[ast.AST]:
    """What might stand in the place of this node."""
    if isinstance(node, (ast.BinOp, ast.BoolOp)):
        for operator in OPERATORS.get(type(node.op), []):
            other = copy.deepcopy(node)
            other.op = operator()
            yield other
        yield from [node.left] if isinstance(node, ast.BinOp) else node.values
    elif isinstance(node, ast.Compare):
        for operator in OPERATORS.get(type(node.ops[0]), []):
            yield ast.Compare(node.left, [operator()], node.comparators)
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from [ast.Constant(node.value + 1), ast.Constant(node.value - 1)]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in CONFUSED:
        yield ast.Name(CONFUSED[node.id], ast.Load())
    elif isinstance(node, (ast.Assign, ast.Break, ast.Continue)) and node.col_offset > 0:
        yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source: str) -> list[str]:
    found = {}
    for number, node in enumerate(ast.walk(ast.parse(source))):
        for change in changes(node):
            tree = ast.parse(source)
            found[ast.unparse(Replace(list(ast.walk(tree))[number], change).visit(tree))] = True
    return list(found)
