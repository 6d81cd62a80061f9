"""Build-only steps behind build_assets.py. Nothing here is shipped."""
