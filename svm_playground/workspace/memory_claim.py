"""What a workspace asks of its server before it takes in a file."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# It is told how many megabytes the file needs, and raises DataError if there is no room for them.
Claim = Callable[[float], None]
# A file is read inside this context, which may first wait for its turn.
Room = Callable[[], AbstractContextManager[Claim]]


def unlimited() -> AbstractContextManager[Claim]:
    return nullcontext(lambda megabytes: None)
