"""What people read after grading: the gradebook, feedback pages and the class report."""
