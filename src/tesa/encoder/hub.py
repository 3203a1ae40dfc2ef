"""Getting a model's files from Hugging Face, or from its cache on this machine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tesa.encoder.folder import NETWORKS, SETTINGS, TOKENIZER, UnusableError, network_among

_ANSWER_SECONDS = 15
_NOT_THERE = (401, 403, 404)


def downloaded(name: str, revision: str | None) -> Path | None:
    """The model's folder, if it is in the cache. The network comes last, so the other files are there too."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(name, file, revision=revision) for file in (TOKENIZER, *NETWORKS)]
    tokenizer, *networks = (path if isinstance(path, str) else None for path in found)
    return Path(tokenizer).parent if tokenizer and any(networks) else None


def download(name: str, revision: str | None) -> Path:
    """The model's folder, which has the name of its commit. With no network, an earlier download will do."""
    from huggingface_hub import errors, hf_hub_download, model_info

    try:
        with _quiet():
            listed = model_info(name, revision=revision, timeout=_ANSWER_SECONDS).siblings or ()
            files = {file.rfilename for file in listed}
            wanted = [TOKENIZER, *(file for file in SETTINGS if file in files), network_among(files)]
            paths = [hf_hub_download(name, file, revision=revision) for file in wanted]
        return Path(paths[0]).parent
    except UnusableError:
        raise
    except errors.HFValidationError as error:
        raise UnusableError("there is no such folder, and it is not a name like OWNER/MODEL") from error
    except Exception as error:  # the client lets through those of its HTTP library, which varies by version
        if folder := downloaded(name, revision):
            return folder
        if isinstance(error, errors.HfHubHTTPError) and error.response.status_code in _NOT_THERE:
            raise UnusableError(
                "there is no such folder, and Hugging Face has no such model or revision, or keeps it private"
            ) from error
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise UnusableError(
            f"it could not be downloaded from Hugging Face ({cause}); with no network, give a model's folder"
        ) from error


@contextmanager
def _quiet() -> Iterator[None]:
    from huggingface_hub.utils.tqdm import (
        are_progress_bars_disabled,
        disable_progress_bars,
        enable_progress_bars,
    )

    logger = logging.getLogger("huggingface_hub")
    level, had_bars = logger.level, not are_progress_bars_disabled()
    logger.setLevel(logging.CRITICAL)
    if had_bars:
        disable_progress_bars()
    try:
        yield
    finally:
        if had_bars:
            enable_progress_bars()
        logger.setLevel(level)
