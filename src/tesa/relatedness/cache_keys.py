"""Names for what the measures keep between runs."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from tesa.errors import TesaError
from tesa.storage import StrPath


def cache_name(kind: str, *inputs: object) -> str:
    """A name that changes with the inputs, and with the release, whose analysis may give other keys."""
    return f"{kind}-{hashlib.blake2b(ascii((version('tesa'), inputs)).encode(), digest_size=10).hexdigest()}"


def file_signature(path: StrPath) -> tuple[str, int, int, int]:
    """A file's path, size and times, which change when its contents do."""
    try:
        status = Path(path).stat()
    except OSError as error:
        raise TesaError(f"{path}: {error.strerror}") from error
    return str(Path(path).resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns
