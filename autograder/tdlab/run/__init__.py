"""Running student code: in this process, or confined in a worker."""
