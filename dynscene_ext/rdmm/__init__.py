"""Household commands with their action plans, after Dynamic RDMM (Nasrat et al., 2025)."""
