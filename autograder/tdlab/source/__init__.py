"""From a .py file or a notebook to statements, and which of them depend on which."""
