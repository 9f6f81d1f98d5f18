"""Diagrams of slopes flowing backwards."""

__all__: list[str] = []
