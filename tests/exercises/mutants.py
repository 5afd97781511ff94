"""Every small change to a solution's source."""

import ast
import copy

SWAPS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.And, ast.Or],
]
TWINS = {
    "sin": "cos",
    "cos": "sin",
    "min": "max",
    "max": "min",
    "radians": "degrees",
    "atan": "tan",
    "log": "exp",
}


def others(operator):
    return [
        kind() for group in SWAPS if type(operator) in group for kind in group if kind is not type(operator)
    ]


def changes(node, names):
    """What could stand in this node's place."""
    match node:
        case ast.BinOp(left, operator, right):
            yield from (ast.BinOp(left, other, right) for other in others(operator))
            yield from (left, right, ast.BinOp(right, operator, left))
        case ast.Compare(left, [operator], right):
            yield from (ast.Compare(left, [other], right) for other in others(operator))
            yield from (ast.Compare(left, [operator], [ast.Name(name)]) for name in names)
        case ast.BoolOp(operator, values):
            yield from (*values, *(ast.BoolOp(other, values) for other in others(operator)))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1), ast.Constant(value + 0.02))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other) for other in names if other != name)
            yield from (
                ast.parse(text.format(name)).body[0].value for text in ("-{}", "abs({})", "max({}, 0.01)")
            )
        case ast.Call(function, arguments) if "symbols" not in ast.unparse(function):
            yield from arguments
            *module, name = ast.unparse(function).split(".")
            yield ast.Call(
                ast.Name(".".join([*module, TWINS.get(name, name)])),
                arguments[:: 1 if name in TWINS else -1],
                [],
            )
        case ast.If():
            yield ast.Pass()


def mutants(source):
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    names = sorted(
        {n.arg for n in nodes if isinstance(n, ast.arg)}
        | {n.id for n in nodes if isinstance(getattr(n, "ctx", 0), ast.Store) and isinstance(n, ast.Name)}
        - {"answer"}
    )
    for target in nodes:
        for change in changes(target, names):
            yield ast.unparse(ast.fix_missing_locations(copy.deepcopy(tree, {id(target): change})))
    if source.startswith("def"):  # a guard that should not be there
        heading, body = source.split("\n", 1)
        arguments = [argument.arg for argument in tree.body[0].args.args]
        tests = [f"{name} {test}" for name in arguments for test in ("== 0", "< 0", "> 50")]
        tests += [f"0 < abs({name}) < 0.02" for name in arguments]
        tests += [f"{a} == {b}" for a in arguments for b in arguments if a < b and not a.endswith("_deg")]
        nothing = "0, 0" if isinstance(tree.body[0].body[-1].value, ast.Tuple) else "0"
        yield from (f"{heading}\n    if {test}:\n        return {nothing}\n{body}" for test in tests)
