"""The floor for the speed figures: a Textual app with one label, which counts keys."""

from textual.app import App, ComposeResult
from textual.widgets import Label


class Floor(App[None]):
    keys = 0

    def compose(self) -> ComposeResult:
        yield Label("? help")

    def on_key(self) -> None:
        self.keys += 1
        self.query_one(Label).update(f"? help {self.keys}")


if __name__ == "__main__":
    Floor().run()
