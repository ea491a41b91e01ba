import pytest

from campaign.notes.markup import ShownImage, image_keys, to_html, to_plain

KEY = "0123456789ab"


def test_markdown_is_drawn_below_the_title_and_keeps_its_line_ends():
    assert to_html("# Clues\n**Red** mud\n~~on~~ boots") == (
        "<h2>Clues</h2>\n<p><strong>Red</strong> mud<br />\n<s>on</s> boots</p>\n"
    )


def test_html_stays_text():
    assert to_html('<img src="x"> <!-- hm -->') == (
        "<p>&lt;img src=&quot;x&quot;&gt; &lt;!-- hm --&gt;</p>\n"
    )


@pytest.mark.parametrize(
    "address",
    ["javascript:f()", "JaVa&#115;cript:f()", "data:image/png;base64,AA", "steam://run", "a.html"],
)
@pytest.mark.parametrize("shape", ["[a]({})", "![a]({})", "<{}>"])
def test_only_web_and_mail_addresses_lead_anywhere(shape, address):
    html = to_html(shape.format(address))
    assert "href" not in html
    assert "<img" not in html


def test_another_sites_image_becomes_a_link():
    assert to_html("![The <b>manor](https://example.com/a.png)") == (
        '<p><a href="https://example.com/a.png" rel="noreferrer">The &lt;b&gt;manor</a></p>\n'
    )


def test_an_own_image_has_its_address_and_size():
    html = to_html(f"![A map](image:{KEY})", (ShownImage(KEY, "/map.webp", 40, 30),))
    assert html == '<p><img src="/map.webp" alt="A map" width="40" height="30" /></p>\n'


def test_an_image_that_is_only_quoted_is_not_shown():
    assert image_keys(f"| a |\n|-|\n| ![](image:{KEY}) |") == {KEY}
    assert image_keys(f"`![](image:{KEY})` [a](image:{KEY})") == set()


def test_a_link_cannot_be_defined_once_and_repeated():
    assert to_html("[a]: /long\n\n[a] [a]") == "<p>[a]: /long</p>\n<p>[a] [a]</p>\n"


def test_plain_text_has_no_marks():
    assert to_plain(f"# A\nb**c**\nd ![](image:{KEY})\n\n- `e`") == "A bc d e"
