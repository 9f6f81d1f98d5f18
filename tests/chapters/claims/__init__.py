"""Finer claims of the lessons, one file for each chapter, held at the end of its full-size run."""
