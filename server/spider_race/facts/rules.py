"""A room's settings as its log keeps them."""

Rules = dict[str, bool | int | str | tuple[int, ...]]
