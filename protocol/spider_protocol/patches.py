"""The difference between two values, as the server sends it. PROTOCOL.md, "Patches", has the rules.

A patch knows no field by name, so a value can gain fields without a change here.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

T = TypeVar("T")

_CONTAINERS = (Struct, dict, tuple, list)


def patch_between(old: Any, new: Any) -> Any:
    """Return the patch that makes one value of another."""
    if isinstance(new, Struct) and type(old) is type(new):
        fields = zip(new.__struct_fields__, astuple(old), astuple(new), strict=True)
        return {name: patch_between(was, now) for name, was, now in fields if was != now}
    if isinstance(new, tuple) and isinstance(old, tuple) and old and new:
        if hasattr(new[0], "id"):
            return _reordering(old, new)
        # A list of numbers or names is patched only if it has grown at the end.
        if len(new) >= len(old) and (isinstance(new[0], Struct) or new[: len(old)] == old):
            return _items(old, new)
    return [new] if isinstance(new, _CONTAINERS) else new


def patched(old: Any, patch: Any, kind: type[T]) -> T:
    """Return a value after a patch. Raise `LookupError` or `ValidationError` if it does not fit."""
    return msgspec.convert(_applied(msgspec.to_builtins(old), patch), kind)


def _reordering(old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    was_at = {item.id: index for index, item in enumerate(old)}
    order = [was_at.get(item.id) for item in new]
    if order[: len(old)] == list(range(len(old))):
        return _items(old, new)
    return {"order": order, **_items([None if at is None else old[at] for at in order], new)}


def _items(old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    pairs = enumerate(zip([*old, *[None] * (len(new) - len(old))], new, strict=True))
    return {
        str(index): patch_between(was, now)
        for index, (was, now) in pairs
        if was != now or index >= len(old)
    }


def _applied(old: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch[0] if isinstance(patch, list) else patch
    if isinstance(old, dict):  # A field that this release does not know is left out.
        return old | {name: _applied(old[name], patch[name]) for name in patch.keys() & old.keys()}
    if not isinstance(old, list | tuple):
        raise LookupError("there is nothing to patch")
    items = [None if at is None else old[at] for at in patch.get("order", range(len(old)))]
    for index in sorted(int(key) for key in patch if key != "order"):
        if index == len(items):
            items.append(None)
        items[index] = _applied(items[index], patch[str(index)])
    return items
