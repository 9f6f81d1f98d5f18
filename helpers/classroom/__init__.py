"""For teachers: hand out the chapters without solutions, and mark what comes back.

This file imports nothing, because every submission's kernel imports `judging`.
"""
