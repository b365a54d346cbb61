"""Physics engines, the liquid and cameras."""
