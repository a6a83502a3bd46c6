"""Settings, the pipeline that runs them, and its result."""
