"""The HTTP service."""

from tesa.service.app import create_app, create_blueprint

__all__ = ["create_app", "create_blueprint"]
