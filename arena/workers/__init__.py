"""What plays jobs: referee processes on this machine or on a cluster. No database is used here."""
