"""What each printed piece says: a template and its values."""
