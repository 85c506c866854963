"""Python statements and functions as C."""

import ast
import re
from collections import Counter
from dataclasses import replace
from types import FunctionType

from ..parameters import Parameter
from . import metal
from .expressions import Expressions, Helper, Value, bare, c_name
from .function import Function
from .language import DIALECTS, ELEMENTS, SCALARS


def always_returns(body: list[ast.stmt]) -> bool:
    match body[-1] if body else None:
        case ast.If(_, then, otherwise):
            return always_returns(then) and always_returns(otherwise)
        case ast.While(ast.Constant(True)) as loop:
            return not any(isinstance(node, ast.Break) for node in ast.walk(loop))
        case last:
            return isinstance(last, ast.Return)


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


class Statements(Expressions):
    returns: type | None = None  # a kernel returns nothing

    def body(self, opening: list[str]) -> str:
        """Variables are declared at the top, since in Python they outlive a block."""
        given = set(self.variables)
        code = [line for node in self.function.tree.body for line in self.statement(node)]
        own = [(name, kind) for name, kind in self.variables.items() if name not in given]
        declarations = [f"{SCALARS[kind][0]} {c_name(name)} = 0;" for name, kind in own]
        return "\n".join(["{", *indented(opening + declarations + code), "}"])

    def block(self, nodes: list[ast.stmt]) -> list[str]:
        return indented([line for node in nodes for line in self.statement(node)])

    def statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant(str())):
                return []
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(sources)) if len(targets) == len(
                sources
            ):
                values = [self.value(source) for source in sources]
                held = [
                    f"{SCALARS[v.kind][0]} held{i} = {bare(v.code)};" for i, v in enumerate(values)
                ]
                for i, target in enumerate(targets):
                    held.append(self.assign(target, Value(f"held{i}", values[i].kind)))
                return ["{", *indented(held), "}"]
            case ast.Assign([ast.Name(name)], source) if self.is_index(source) and self.is_fixed(
                node, name
            ):
                self.indices.add(name)
                return [self.assign(node.targets[0], self.value(source))]
            case ast.Assign([target], source):
                return [self.assign(target, self.value(source))]
            case ast.Assign(targets, source):  # a = b = 0
                value = self.value(source)
                each = [self.assign(target, Value("held", value.kind)) for target in targets]
                return [
                    "{",
                    *indented([f"{SCALARS[value.kind][0]} held = {value.code};", *each]),
                    "}",
                ]
            case ast.AnnAssign(ast.Name(name) as target, annotation, ast.expr() as source):
                value, kind = self.value(source), self.function.look_up(annotation)
                if not isinstance(kind, type) or kind not in SCALARS:
                    self.refuse(annotation, "a variable is an int, a float or a bool")
                return [
                    self.assign(target, Value(f"({self.convert(source, value, kind, name)})", kind))
                ]
            case ast.AugAssign(target, sign, source):
                whole = ast.copy_location(ast.BinOp(target, sign, source), node)
                return [self.assign(target, self.value(whole))]
            case ast.If(test, then, otherwise):
                lines = [f"if ({bare(self.condition(test))}) {{", *self.block(then)]
                return [*lines, *(["} else {", *self.block(otherwise)] if otherwise else []), "}"]
            case ast.While(test, body, []):
                return [f"while ({bare(self.condition(test))}) {{", *self.block(body), "}"]
            case ast.For(target, ast.Call(callee, limits, []), body, []) if (
                self.function.look_up(callee) is range and 1 <= len(limits) <= 3
            ):
                return self.range_loop(target, limits, body)
            case ast.Break() | ast.Continue():
                return [f"{ast.unparse(node)};"]
            case ast.Return(None) if self.returns is None:
                return ["return;"]
            case ast.Return(ast.expr() as result) if self.returns is not None:
                code = self.convert(result, self.value(result), self.returns, "the result")
                return [f"return {code};"]
            case ast.Return():
                self.refuse(
                    node, "a helper returns a number; a kernel writes to an Out array instead"
                )
        self.refuse(node, f"`{ast.unparse(node).splitlines()[0]}` is not supported")

    def is_fixed(self, node: ast.stmt, name: str) -> bool:
        """True if this statement always runs, and nothing else assigns the name."""
        tree = self.function.tree
        names = (n for n in ast.walk(tree) if isinstance(n, ast.Name))
        stores = Counter(n.id for n in names if isinstance(n.ctx, ast.Store))
        return node in tree.body and stores[name] == 1

    def assign(self, target: ast.expr, value: Value) -> str:
        if isinstance(target, ast.Name) and target.id not in self.arrays:
            kind = self.variables.setdefault(target.id, value.kind)
            return f"{c_name(target.id)} = {self.convert(target, value, kind, repr(target.id))};"
        if not isinstance(target, ast.Subscript):
            self.refuse(target, "only a variable or an array's element can be assigned")
        array = self.array_of(target)
        if not array.is_written:
            self.refuse(target, f"'{array.name}' is In: annotate it as Out to write to it")
        kind = ELEMENTS[str(array.dtype)][1]
        return (
            f"{c_name(array.name)}[index] = {self.convert(target, value, kind, repr(array.name))};"
        )

    def range_loop(
        self, target: ast.expr, limits: list[ast.expr], body: list[ast.stmt]
    ) -> list[str]:
        """As in Python, the limits are read once, and assigning the variable changes nothing."""
        codes = [self.convert(node, self.value(node), int, "a range") for node in limits]
        start, stop, step = (*codes, "1L")[:3] if len(codes) > 1 else ("0L", codes[0], "1L")
        test = (
            "at < end" if re.fullmatch(r"[1-9]\d*L", step) else "by > 0 ? at < end : by && at > end"
        )
        first = self.assign(target, Value("at", int))
        head = f"for (long at = {start}, end = {stop}, by = {step}; {test}; at += by) {{"
        return [head, *indented([first]), *self.block(body), "}"]


class Translation:
    """A kernel and the helpers that it calls."""

    def __init__(self, python_function: FunctionType) -> None:
        self._functions: dict[str, str] = {}  # their C, each after those that it calls
        self._helpers: dict[FunctionType, Helper | None] = {}
        function = Function(python_function)
        kernel = Statements(function, self._functions, self._helper)
        for argument in function.arguments:
            if array := function.array(argument):
                kernel.arrays[array.name] = array
            else:
                kernel.variables[argument.arg] = function.scalar_type(argument.arg, argument)
        if not any(array.is_written for array in kernel.arrays.values()):
            function.refuse(function.tree, "a kernel needs an Out array to write to")

        self.name = c_name(python_function.__name__)
        self._body = kernel.body(["long index = $INDEX;", "if (index >= count)", "    return;"])
        self.parameters = [self._parameter(kernel, argument.arg) for argument in function.arguments]

    @staticmethod
    def _parameter(kernel: Statements, name: str) -> Parameter:
        if name not in kernel.arrays:
            return Parameter(name, SCALARS[kernel.variables[name]][1], is_array=False)
        # An output need not be copied in, if it is never read and every thread assigns it.
        array = kernel.arrays[name]
        for node in kernel.function.tree.body:
            match node:
                case ast.Assign([ast.Subscript(ast.Name(assigned))]) if assigned == name:
                    return array
                case _ if any(isinstance(inner, ast.Return) for inner in ast.walk(node)):
                    break
        return replace(array, is_read=True)

    def _helper(self, python_function: FunctionType) -> Helper | None:
        """None while that helper is still being translated."""
        if python_function not in self._helpers:
            self._helpers[python_function] = None
            name = c_name(python_function.__name__) + str(len(self._helpers))
            function = Function(python_function)
            helper = Statements(function, self._functions, self._helper)
            takes = {node.arg: function.scalar_type(node.arg, node) for node in function.arguments}
            helper.variables = dict(takes)
            helper.returns = returns = function.scalar_type("return", function.tree)
            body = helper.body([])
            if not always_returns(function.tree.body):
                function.refuse(function.tree.body[-1], "a helper must end in `return`")
            declared = ", ".join(f"{SCALARS[kind][0]} {c_name(n)}" for n, kind in takes.items())
            self._functions[name] = f"{SCALARS[returns][0]} {name}({declared or 'void'})\n{body}"
            self._helpers[python_function] = Helper(name, list(takes.values()), returns)
        return self._helpers[python_function]

    def source(self, track: str) -> str:
        dialect = DIALECTS[track]

        def declare(p: Parameter) -> str:
            c_type = ELEMENTS[str(p.dtype)][0]
            if not p.is_array:
                return f"{c_type} {c_name(p.name)}"
            return f"{dialect.pointer}{'' if p.is_written else 'const '}{c_type} *{c_name(p.name)}"

        declared = [*map(declare, self.parameters), "long count"]
        body = self._body.replace("$INDEX", dialect.index)
        if track == "metal":
            declared, copies = metal.bind(declared)
            body = "\n".join(["{", *indented(copies)]) + body.removeprefix("{")
        functions = [dialect.function + text for text in self._functions.values()]
        kernel = f"{dialect.kernel} void {self.name}({', '.join(declared)})\n{body}\n"
        code = "\n\n".join([*functions, kernel])
        return metal.complete(code) if track == "metal" else code
