"""The study tools behind lessons 10 and 11: hand histories, judging them, and the pages that show it."""
