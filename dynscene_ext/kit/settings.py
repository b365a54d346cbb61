"""Kit's settings, changed for the length of a job."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

import carb.settings


@contextmanager
def overridden(values: Mapping[str, object]) -> Iterator[None]:
    """Set in the order given, and restored in reverse. One that did not exist is removed."""
    settings = carb.settings.get_settings()
    with ExitStack() as stack:
        for name, value in values.items():
            if (before := settings.get(name)) is None:
                stack.callback(settings.destroy_item, name)
            else:
                stack.callback(settings.set, name, before)
            settings.set(name, value)
        yield
