"""The database: its tables and migrations, recording, and the queries that reports stand on."""
