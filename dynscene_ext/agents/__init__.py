"""Agents that learn from ARNOLD-format episodes, and their closed-loop scores."""
