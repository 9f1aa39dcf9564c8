"""What one person does alone to get better: the daily deal, puzzles and the first lesson."""
