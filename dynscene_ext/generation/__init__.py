"""Drawing scenes and actions, refining them, and trying them in physics."""
