"""Scenes and actions for tasks with any object, on a table."""
