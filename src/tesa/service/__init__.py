"""The HTTP service."""

from tesa.service.app import create_app

__all__ = ["create_app"]
