"""From one student's folder or zip to the code that is their work."""
