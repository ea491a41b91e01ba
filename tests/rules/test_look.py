"""Each game's accent can be read wherever the theme puts it."""

import re
from colorsys import rgb_to_hsv
from pathlib import Path

import pytest

from rules.registry import systems

THEME = (Path(__file__).parents[2] / "static/ui/theme.css").read_text()


def colours(name):
    """A token's values: the light theme's first."""
    return [tuple(bytes.fromhex(each)) for each in re.findall(rf"--{name}: #(\w{{6}});", THEME)]


def luminance(colour):
    """As WCAG 2 defines it."""
    parts = [each / 255 for each in colour]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("key", systems())
def test_an_accent_has_enough_contrast(key):
    look = systems()[key].look
    for ground in ("page", "surface", "raised", "field"):
        light, dark = colours(ground)
        assert contrast(look.on_light, light) >= 4.5
        assert contrast(look.on_dark, dark) >= 4.5
    assert contrast(look.on_dark, *colours("on-brass")) >= 4.5


def test_no_two_games_look_alike():
    for part in zip(*(each.look for each in systems().values()), strict=True):
        assert len(set(part)) == len(systems())


def test_the_accent_of_the_vampire_game_is_not_the_red_of_danger():
    look = systems()["v20"].look
    dangers = [tuple(map(int, each.split(","))) for each in re.findall(r"--bad-rgb: (.+);", THEME)]
    for accent, danger in zip((look.on_light, look.on_dark), dangers, strict=True):
        apart = abs(rgb_to_hsv(*accent)[0] - rgb_to_hsv(*danger)[0]) * 360
        assert min(apart, 360 - apart) >= 45
