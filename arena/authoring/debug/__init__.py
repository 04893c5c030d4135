"""Running a bot again on a recorded match."""
