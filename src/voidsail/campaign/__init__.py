"""The Python API: transactions, undo, import and export."""
