"""What people read: tables, histories and exports, all rebuilt from the log."""
