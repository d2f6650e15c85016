"""Esc is a key of its own, whatever follows it in the same packet."""

from tracker.ui.escape_codes import parted


def test_only_an_escape_that_begins_no_sequence_is_parted_from_what_follows():
    assert parted("\x1bd\x1b\x1b[A") == "\x1b[27ud\x1b[27u\x1b[A"
    for key in ("b", "f", "O", "P", "]", "_", "\x7f", "O\t"):
        assert parted(f"\x1b{key}") == f"\x1b[27u{key}"
    reports = ("\x1b[<0;3;4M", "\x1b]11;rgb:0/0/0\x07", "\x1bP>|term\x1b\\", "\x1b[1;")
    for whole in ("\x1b", "\x1b[A", "\x1bOP", "\x1b[[A", "\x1b[200~a\x1bx\x1b[201~", *reports):
        assert parted(whole) == whole
