"""What every environment does when it is copied."""

import copy
from typing import Any


class CopiedWhole:
    """A shallow copy would share its game with the original."""

    def __copy__(self) -> Any:
        return copy.deepcopy(self)
