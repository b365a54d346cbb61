"""What the worker's side needs and Kit's cannot load: processes, clusters and YAML."""
