"""Build-only steps behind build_assets.py. Nothing here is shipped."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build"
ASSETS = BUILD / "assets"  # every file here is served to the page, under a content-hashed name
