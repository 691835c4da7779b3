"""The JSON that columns hold."""

import json
from typing import Any

from tagstudio.store.errors import StoreError

to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise StoreError("The project is damaged. Restore one of its backups.") from None
