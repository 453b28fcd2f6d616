"""Placing proofs on paper, with their backs and their guides."""
