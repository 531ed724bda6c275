"""Write the TypeScript types, the tables of PROTOCOL.md and the lists of the server's keys.

Run ``python protocol/generate.py`` after a change to ``spider_protocol`` or to the server's words.
A test fails until then.
"""

import ast
import inspect
import json
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec import inspect as shapes

from spider_protocol import (
    changes,
    history,
    limits,
    models,
    notices,
    record,
    requests,
    today,
    tournament,
)
from spider_protocol.errors import Close, Code
from spider_race.words import templates

DOCUMENT = Path(__file__).with_name("PROTOCOL.md")
TYPESCRIPT = Path(__file__).parents[1] / "client_web" / "src" / "protocol.ts"
SENTENCES = TYPESCRIPT.parent / "ui" / "sentences.ts"
KEYS = Path(__file__).parents[1] / "server" / "spider_race" / "words" / "keys.py"

REQUESTS: tuple[type[Struct], ...] = get_args(requests.Request)
# On the wire, a change stands in place of the whole notice of the same type.
NOTICES: tuple[type[Struct], ...] = tuple(
    {t.__struct_config__.tag: t for t in get_args(notices.Notice | changes.Change)}.values()
)

# These two would hide JavaScript's own.
RENAMED = {"Error": "ErrorNotice", "Record": "RaceRecord"}


@dataclass(frozen=True)
class Field:
    """A field as it is on the wire."""

    name: str
    shape: shapes.Type
    default: Any
    optional: bool
    doc: str


def structs_in(module: ModuleType) -> list[type[Struct]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type(Struct)) and value.__module__ == module.__name__
    ]


def docstrings(owner: type | ModuleType) -> dict[str, str]:
    """Return the docstring under each name that a class or a module assigns."""
    tree = ast.parse(inspect.getsource(owner))
    body = tree.body[0].body if isinstance(tree.body[0], ast.ClassDef) else tree.body
    found = {}
    for statement, following in pairwise(body):
        match statement, following:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(text))),
            ):
                found[name] = prose(text)
    return found


def prose(docstring: str | None) -> str:
    return " ".join((docstring or "").replace("``", "`").split())


def fields_of(struct: type[Struct]) -> Iterator[Field]:
    docs: dict[str, str] = {}
    for base in reversed(struct.__mro__[: struct.__mro__.index(Struct)]):
        docs |= docstrings(base)
    shape = shapes.type_info(struct)
    assert isinstance(shape, shapes.StructType)
    for field in shape.fields:
        if field.name == "id" and issubclass(struct, requests.Request):
            continue  # Every request has one, so it is described once.
        optional = not field.required and struct.__struct_config__.omit_defaults
        yield Field(field.encode_name, field.type, field.default, optional, docs[field.name])


def tag_of(struct: type[Struct]) -> str | int | None:
    return struct.__struct_config__.tag


# TypeScript


def ts_name(struct: type[Struct]) -> str:
    return RENAMED.get(struct.__name__, struct.__name__)


def ts_type(shape: shapes.Type) -> str:
    match shape:
        case shapes.LiteralType(values=values):
            return " | ".join(map(json.dumps, values))
        case shapes.UnionType(types=options):
            return " | ".join(map(ts_type, options))
        case shapes.VarTupleType(item_type=item):
            inner = ts_type(item)
            return f"readonly ({inner})[]" if " " in inner else f"readonly {inner}[]"
        case shapes.TupleType(item_types=items):
            return f"readonly [{', '.join(map(ts_type, items))}]"
        case shapes.DictType(value_type=value):
            return f"Readonly<Record<string, {ts_type(value)}>>"
        case shapes.StructType(cls=struct):
            return ts_name(struct)
    return {
        shapes.AnyType: "unknown",
        shapes.BoolType: "boolean",
        shapes.FloatType: "number",
        shapes.IntType: "number",
        shapes.NoneType: "null",
        shapes.StrType: "string",
    }[type(shape)]


def ts_comment(text: str, indent: str = "") -> str:
    line = f"{indent}/** {text} */"
    if len(line) <= 100:
        return line
    body = textwrap.indent(textwrap.fill(text, 97 - len(indent)), f"{indent} * ")
    return f"{indent}/**\n{body}\n{indent} */"


def ts_interface(struct: type[Struct]) -> str:
    lines = [ts_comment(prose(struct.__doc__)), f"export interface {ts_name(struct)} {{"]
    if tag := tag_of(struct):
        lines.append(f'  readonly type: "{tag}";')
    if struct in REQUESTS:
        lines.append("  readonly id?: number;")
    for field in fields_of(struct):
        lines.append(ts_comment(field.doc, "  "))
        lines.append(f"  readonly {field.name}{'?' * field.optional}: {ts_type(field.shape)};")
    return "\n".join([*lines, "}"])


def ts_union(name: str, options: list[str]) -> str:
    line = f"export type {name} = {' | '.join(options)};"
    return line if len(line) <= 100 else "\n  | ".join([f"export type {name} =", *options]) + ";"


def typescript() -> str:
    """Return the text of protocol.ts."""
    parts = ["// Generated from spider_protocol by protocol/generate.py. Do not edit."]
    for name, doc in docstrings(limits).items():
        parts.append(f"{ts_comment(doc)}\nexport const {name} = {getattr(limits, name)};")

    parts.append(ts_union("Code", [json.dumps(code) for code in Code]))
    closes = [
        f"{ts_comment(doc, '  ')}\n  {name}: {Close[name]},"
        for name, doc in docstrings(Close).items()
    ]
    parts.append("\n".join(["export const Close = {", *closes, "} as const;"]))

    for name in ("Suits", "Level", "TournamentFormat"):
        parts.append(ts_union(name, [json.dumps(v) for v in get_args(getattr(models, name))]))
    for module in (models, tournament, record, history, today):
        parts += map(ts_interface, structs_in(module))
    defaults = [f"  {f.name}: {json.dumps(f.default)}," for f in fields_of(models.Settings)]
    parts.append("\n".join(["export const DEFAULT_SETTINGS: Settings = {", *defaults, "};"]))

    parts += map(ts_interface, REQUESTS + NOTICES)
    unions = {"Action": get_args(requests.Action), "Request": REQUESTS, "Notice": NOTICES}
    parts += (ts_union(name, list(map(ts_name, kinds))) for name, kinds in unions.items())
    return "\n\n".join(parts) + "\n"


def sentences() -> str:
    """Return the text of sentences.ts."""
    lines = [
        "// Generated from the server's words by protocol/generate.py. Do not edit.",
        "// Nothing imports this: it is here for Lingui to extract. See wording.ts.",
        "// biome-ignore format: generated",
        "export default [",
    ]
    for key, template in sorted(templates().items()):
        message = json.dumps(re.sub(r"\{(\w+):[^}]*\}", r"{\1}", template), ensure_ascii=False)
        lines.append(f'  /*i18n*/ {{ id: "server.{key}", message: {message} }},')
    return "\n".join([*lines, "];", ""])


def keys() -> str:
    """Return the text of keys.py."""
    listed = textwrap.fill(" ".join(f'"{key}",' for key in sorted(templates())), 96)
    return (
        '"""Generated from the TOML files here by protocol/generate.py. Do not edit."""\n\n'
        "from typing import Literal\n\n"
        f"Key = Literal[\n{textwrap.indent(listed, '    ')}\n]  # fmt: skip\n"
    )


# Markdown


def span(low: float | None, high: float | None, unit: str = "") -> str:
    if low is None:
        return "" if high is None else f", at most {high}{unit}"
    return f", at least {low}{unit}" if high is None else f", {low} to {high}{unit}"


def either(options: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))


def md_type(shape: shapes.Type) -> str:
    match shape:
        case shapes.LiteralType(values=values):
            return either([f"`{json.dumps(value)}`" for value in values])
        case shapes.UnionType(types=options):
            return either(list(map(md_type, options)))
        case shapes.VarTupleType(item_type=item, min_length=low, max_length=high):
            return f"[{md_type(item)}, …]{span(low, high, ' items')}"
        case shapes.TupleType(item_types=items):
            return f"[{', '.join(map(md_type, items))}]"
        case shapes.DictType(value_type=value):
            return f"map of {md_type(value)}"
        case shapes.StructType(cls=struct) if tag := tag_of(struct):
            return f"[`{tag}`](#{tag})"
        case shapes.StructType(cls=struct):
            return f"[{struct.__name__}](#{struct.__name__.lower()}-value)"
        case shapes.IntType(ge=low, le=high):
            return f"integer{span(low, high)}"
        case shapes.FloatType(ge=low, le=high):
            return f"number{span(low, high)}"
    return {
        shapes.AnyType: "any",
        shapes.BoolType: "boolean",
        shapes.NoneType: "nil",
        shapes.StrType: "string",
    }[type(shape)]


def md_table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def md_struct(struct: type[Struct]) -> str:
    # A value's heading is marked, since `board` is both a message and a value.
    title = f"`{tag}`" if (tag := tag_of(struct)) else f"{struct.__name__} (value)"
    header = ["Field", "Type", "Meaning"]
    fields, doc = list(fields_of(struct)), prose(struct.__doc__)
    if struct.__base__ is models.Result:
        fields = fields[len(models.Result.__struct_fields__) :]
        doc += " It has the fields of a [Result](#result-value), and:"
    rows = []
    for field in fields:
        rows.append([f"`{field.name}`{'?' * field.optional}", md_type(field.shape), field.doc])
        if struct is models.Settings:
            rows[-1].append(f"`{msgspec.json.encode(field.default).decode()}`")
    if struct is models.Settings:
        header.append("Default")
    parts = [f"#### {title}", doc]
    return "\n\n".join([*parts, md_table(header, rows)] if rows else parts)


def md_enum(enum: type[Enum]) -> str:
    rows = [[f"`{enum[name].value}`", doc] for name, doc in docstrings(enum).items()]
    return md_table(["Code", "Meaning"], rows)


def sections() -> dict[str, str]:
    """Return the generated parts of PROTOCOL.md, by the name in their markers."""
    groups = {
        "requests": REQUESTS,
        "notices": NOTICES,
        "values": structs_in(models) + structs_in(tournament),
        "history": structs_in(history),
        "today": structs_in(today),
        "record": structs_in(record)[::-1],
    }
    maxima = [
        [f"`{name}`", f"{getattr(limits, name):,}", doc]
        for name, doc in docstrings(limits).items()
        if name.startswith("MAX_")
    ]
    return {
        **{name: "\n\n".join(map(md_struct, group)) for name, group in groups.items()},
        "errors": md_enum(Code),
        "closes": md_enum(Close),
        "limits": md_table(["Name", "Most", "Of what"], maxima),
    }


def document(text: str) -> str:
    """Return PROTOCOL.md with all that lies between its markers written afresh."""
    for name, body in sections().items():
        opening, closing = f"<!-- generated: {name} -->\n", "<!-- end -->"
        marked = re.search(f"{opening}(.*?){closing}", text, re.DOTALL)
        if not marked:
            raise SystemExit(f"{DOCUMENT.name} has no marker for {name}.")
        text = f"{text[: marked.start(1)]}\n{body}\n\n{text[marked.end(1) :]}"
    return text


if __name__ == "__main__":
    TYPESCRIPT.write_text(typescript(), "utf-8", newline="\n")
    SENTENCES.write_text(sentences(), "utf-8", newline="\n")
    KEYS.write_text(keys(), "utf-8", newline="\n")
    DOCUMENT.write_text(document(DOCUMENT.read_text("utf-8")), "utf-8", newline="\n")
