import ast

from dicebox import paths
from dicebox.device.bundle import with_shared_names

SOURCES = sorted([*(paths.FIRMWARE / "box").rglob("*.py"), *paths.SHARED_RULES.rglob("*.py")])


def test_private_names_are_shortened_unless_they_are_attributes_too():
    source = "_MOST = 2\ndef _add(n): return f'{_MOST}'\ndef _seat(): return game._seat, _add, _adder\n"
    assert with_shared_names(source) == (
        "_0 = 2\ndef _1(n): return f'{_0}'\ndef _seat(): return game._seat, _1, _adder\n"
    )


def what_others_see(source):
    """Text, attributes and imported names, with their lines. Docstrings and annotations are not compiled."""
    nodes = list(ast.walk(ast.parse(source)))
    unused = [node.value for node in nodes if isinstance(node, ast.Expr)]
    unused += [getattr(node, field, None) for node in nodes for field in ("annotation", "returns")]
    parts = {ast.Constant: "value", ast.Attribute: "attr", ast.alias: "name", ast.keyword: "arg"}
    return [
        (node.lineno, getattr(node, parts[type(node)]))
        for node in nodes
        if type(node) in parts and node not in unused
    ]


def test_shortening_changes_nothing_else_and_no_module_imports_anothers_private_name():
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        assert what_others_see(with_shared_names(source)) == what_others_see(source), path
        imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
        private = [
            name.name
            for node in imports
            if node.module != "_mpy_shed.time_mp"
            for name in node.names
            if name.name[0] == "_"
        ]
        assert private == [], path
