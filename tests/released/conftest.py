collect_ignore_glob = ["[0-9]*"]  # a release's programs run in a pytest of their own
