"""Party files: any file gives located records, and one validator turns them into characters."""
