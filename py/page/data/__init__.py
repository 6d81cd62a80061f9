"""The Your data view: opening a file, learning from it, and taking the results away."""
