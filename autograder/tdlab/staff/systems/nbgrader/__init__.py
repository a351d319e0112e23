"""An nbgrader course: its source notebooks, its autograde step, and its gradebook."""
