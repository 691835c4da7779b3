"""Projects on a PostgreSQL server, named by URL.

An address travels as a `Path`, like any project's name. `locate` makes that path: it has no
password, so it can be shown and stored. The password stays in this process's environment, under
a name that ties it to that one address, and worker processes take it from there.
"""

import hashlib
import json
import os
import re
from pathlib import Path
from urllib.parse import parse_qsl, quote, unquote, urlencode

# A path keeps only one slash after the scheme. A password may hold any character, even @ or /.
_URL = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?:[/\\]{1,2}(?:(?P<user>[^:/?]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>[^/\\?@]*)[/\\]?(?P<database>(?<=[/\\])[^?]*|)(?:\?(?P<options>.*))?",
    re.IGNORECASE | re.DOTALL,
)
LOGIN_VARIABLES = "TAGSTUDIO_LOGIN_"  # how their names start
_SECRET_OPTIONS = "password", "sslpassword"


def is_address(name: Path | str) -> bool:
    return _URL.fullmatch(str(name)) is not None


def locate(name: Path | str, password: str | None = None) -> Path:
    """Return the path that stands for a file or an address, setting any password aside."""
    if not (url := _URL.fullmatch(str(name))):
        return Path(name)
    options = dict(parse_qsl((url["options"] or "").replace("+", "%2B")))
    secrets = {key: options.pop(key) for key in _SECRET_OPTIONS if key in options}
    if password := password or unquote(url["password"] or ""):
        secrets["password"] = password
    user = quote(unquote(url["user"] or ""), safe="")
    # Without even an @, the path would take the database for the host.
    place = f"{user}@{url['host']}" if user or not url["host"] else url["host"]
    query = f"?{urlencode(options, quote_via=quote)}" if options else ""
    path = Path(f"postgresql://{place}/{url['database']}{query}")
    if secrets:
        os.environ[_variable(path)] = json.dumps(secrets_of(path) | secrets)
    return path


def shown(path: Path | str) -> str:
    """Return a file's path, or an address as people and libpq write it."""
    if not is_address(path):
        return str(path)
    return "postgresql://" + locate(path).as_posix().partition("/")[2].removeprefix("@")


def title(path: Path) -> str:
    """Return what to call a project: its file's stem, or its database."""
    url = _URL.fullmatch(str(path))
    return unquote(url["database"] or url["host"]) if url else path.stem


def split_inner_name(address: Path | str) -> tuple[Path, str]:
    """Part `postgresql://host/database:NAME?options` into the project and the name."""
    whole = locate(address)
    place, mark, options = shown(whole).partition("?")
    server, _, rest = place.removeprefix("postgresql://").partition("/")
    database, _, name = rest.partition(":")
    project = locate(f"postgresql://{server}/{database}{mark}{options}")
    if secrets := secrets_of(whole):
        os.environ[_variable(project)] = json.dumps(secrets)
    return project, name


def folder_of(path: Path) -> Path:
    """Return where files that belong with a project would go."""
    return Path.home() if is_address(path) else path.parent


def secrets_of(path: Path) -> dict[str, str]:
    return dict(json.loads(os.environ.get(_variable(path), "{}")))


def fingerprint(path: Path, *more: str) -> str:
    return hashlib.sha256(json.dumps([path.as_posix(), *more]).encode()).hexdigest()[:16]


def _variable(path: Path) -> str:
    return LOGIN_VARIABLES + fingerprint(path).upper()
