"""Runs the checks that axbuild emits for a unit, and searches for a call that breaks them."""
