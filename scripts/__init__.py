"""Maintainers' jobs, run through make."""
