import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.notes.merging import END, THEIRS, YOURS, merge


def text(letters):
    return "\n".join({"<": THEIRS, "|": YOURS, ">": END}.get(each, each) for each in letters)


@pytest.mark.parametrize(
    ("original", "theirs", "yours", "expected"),
    [
        ("abc", "Abc", "abC", "AbC"),
        ("abc", "Abc", "aBc", "ABc"),
        ("abc", "bc", "abcd", "bcd"),
        ("abc", "aXcd", "aXc", "aXcd"),
        ("abc", "aXc", "abc", "aXc"),
        ("abc", "aXc", "aYc", "a<X|Y>c"),
        ("abc", "ac", "aYc", "a<|Y>c"),
        ("abc", "abcX", "abcY", "abc<X|Y>"),
        ("abcde", "aXe", "abYde", "a<X|bYd>e"),
        ("", "X", "Y", "<X|Y>"),
    ],
)
def test_edits_of_different_lines_merge_and_others_are_both_kept(original, theirs, yours, expected):
    assert merge(text(original), text(theirs), text(yours)) == (text(expected), "<" in expected)


@given(st.text("abc"), st.text("abcWX"), st.text("abcYZ"))
def test_no_line_that_either_wrote_is_lost(original, theirs, yours):
    merged = merge(text(original), text(theirs), text(yours)).text.split("\n")
    for new in "WXYZ":
        assert merged.count(new) == (theirs + yours).count(new)
