"""From scans to verdicts and hazards; model files, training and scoring."""
