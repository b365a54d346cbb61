"""A run as one HTML page that needs no network."""

from dynscene_ext.reports.page import write_report

__all__ = ["write_report"]
