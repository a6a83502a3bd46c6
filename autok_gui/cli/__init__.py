"""autok-cli: the window's pipeline for repeatable runs. It never imports Qt."""
