"""Closed loops in which a policy drives the robot."""
