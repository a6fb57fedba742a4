"""Functional updates of tuples, which copies of a state can share."""


def replace_item[T](items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def remove_item[T](items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """Return a copy of `items` without the first occurrence of `item`."""
    index = items.index(item)
    return items[:index] + items[index + 1 :]
