"""From a whole class's download to each student's uploads."""
