# The stored course has checks of its own, which run only in a copy of it.
collect_ignore_glob = ["1*"]
