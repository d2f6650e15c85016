"""Where the styles and the examples lie: inside the package when installed, else beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

CHECKOUT = None if (_PACKAGE / "_styles").is_dir() else _PACKAGE.parent
STYLES = CHECKOUT / "styles" if CHECKOUT else _PACKAGE / "_styles"
EXAMPLES = CHECKOUT / "saves" / "examples" if CHECKOUT else _PACKAGE / "_examples"
