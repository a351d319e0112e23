"""Canvas: its downloads, its gradebook and its quizzes."""
