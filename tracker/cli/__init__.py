"""The `muster` command: the one place that joins the parts."""
