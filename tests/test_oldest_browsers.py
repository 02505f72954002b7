"""Our scripts and styles use nothing that is newer than the browsers which the manual names."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "tournaments" / "static" / "doublesix"
NEVER = 999

# A pattern, an example of it, and the first Safari, Chrome and Firefox that have the feature. The
# versions are from MDN's browser-compat-data. Where a row has several features, it has the latest.
SCRIPTS = [
    (r"AbortSignal\.timeout", "AbortSignal.timeout(5)", 16, 124, 100),
    (r"AbortSignal\.any", "AbortSignal.any([a, b])", 17.4, 116, 124),
    (r"new FormData\([^()]*,", "new FormData(form, button)", 16.4, 112, 111),
    (r"\.requestSubmit\b", "form.requestSubmit()", 16, 76, 75),
    (r"\.submitter\b", "event.submitter", 15.4, 81, 75),
    (r"\.showModal\b", "dialog.showModal()", 15.4, 37, 98),
    (r"\.showPicker\b", "input.showPicker()", 16, 99, 101),
    (r"\.(show|hide|toggle)Popover\b", "menu.showPopover()", 17, 114, 125),
    (r"\.inert\b", "main.inert = true", 15.5, 102, 112),
    (r"\.checkVisibility\b", "row.checkVisibility()", 17.4, 105, 106),
    (r"\.startViewTransition\b", "document.startViewTransition(draw)", 18, 111, 144),
    (r"\.wakeLock\b", "navigator.wakeLock", 18.4, 84, 126),
    (r"\brequestIdleCallback\b", "requestIdleCallback(draw)", NEVER, 47, 55),
    (r"\bURL\.(canParse|parse)\b", "URL.parse(text)", 18, 126, 126),
    (r"\b(Dec|C)ompressionStream\b", "new CompressionStream('gzip')", 16.4, 80, 113),
    (r"\.at\(", "lines.at(-1)", 15.4, 92, 90),
    (r"\.findLast(Index)?\(", "lines.findLast(Boolean)", 15.4, 97, 104),
    (r"\.(toSorted|toReversed|toSpliced|with)\(", "lines.toSorted()", 16, 110, 115),
    (r"\bArray\.fromAsync\b", "Array.fromAsync(lines)", 16.4, 121, 115),
    (r"\b(Object|Map)\.groupBy\b", "Object.groupBy(rows, key)", 17.4, 117, 119),
    (r"\bPromise\.withResolvers\b", "Promise.withResolvers()", 17.4, 119, 121),
    (r"\bPromise\.try\b", "Promise.try(draw)", 18.2, 128, 134),
    (r"\bRegExp\.escape\b", "RegExp.escape(name)", 18.2, 136, 134),
    (r"\.(is|to)WellFormed\b", "name.toWellFormed()", 16.4, 111, 119),
    (r"\.(union|intersection|difference|isSubsetOf)\(", "ours.union(theirs)", 17, 122, 127),
    (
        r"(?<!Object)\.(keys|values|entries)\(\)\.(?!next)\w+\(",
        "sums.keys().filter(isBest)",
        *(18.4, 122, 131),
    ),
    (r"\bIntl\.Segmenter\b", "new Intl.Segmenter()", 14.5, 87, 125),
    (r"\bIntl\.DurationFormat\b", "new Intl.DurationFormat()", 16.4, 129, 136),
    (r"\bTemporal\.", "Temporal.Now.instant()", 27.3, 144, 139),
    (r"\(\?<[=!]", "/(?<=a)b/", 16.4, 62, 78),
    (r"[\])+*]/[gimsy]*v[gimsy]*[,.;)]", "text.match(/[a]/gv)", 17, 112, 116),
    (r"\bstatic \{", "class A { static { draw(); } }", 16.4, 94, 93),
    (r"^import .* with \{", 'import words from "./a.json" with { type: "json" };', 17.2, 123, 138),
    (r"^(\w.*= )?await ", "const page = await fetch(url);", 27, 89, 89),
]
STYLES = [
    (r":has\(", "form:has(:checked) {}", 15.4, 105, 121),
    (r"\d[sld]v[hw]\b", "main { height: 100svh; }", 15.4, 108, 101),
    (r"&", "a { &:hover { color: red; } }", 17.2, 120, 117),
    (r"@container|\dcq[whib]\b", "@container (min-width: 9rem) {}", 16, 105, 110),
    (r"@media[^{]*[<>]", "@media (width < 30rem) {}", 16.4, 104, 102),
    (r"@property\b", "@property --turn {}", 16.4, 85, 128),
    (r"@scope\b", "@scope (.wall) {}", 26.4, 118, 146),
    (r"@starting-style\b", "@starting-style {}", 17.5, 117, 129),
    (r"\bcolor-mix\(", "a { color: color-mix(in srgb, red, blue); }", 16.2, 111, 113),
    (r"\blight-dark\(", "a { color: light-dark(red, blue); }", 17.5, 123, 120),
    (r"\boklch\(", "a { color: oklch(0.5 0.1 20); }", 15.4, 111, 113),
    (r"\bsubgrid\b", "li { grid-template-columns: subgrid; }", 16, 117, 71),
    (r"\btext-wrap:", "h1 { text-wrap: balance; }", 17.4, 114, 121),
    (r"\boverflow(-[xy])?: clip", "p { overflow: clip; }", 16, 90, 81),
    (r":user-(in)?valid\b", "input:user-invalid {}", 16.5, 119, 88),
]
FEATURES = {".js": SCRIPTS, ".css": STYLES}


def oldest_browsers():
    manual = (ROOT / "docs" / "match-night.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| (Safari|Chrome|Firefox)\b.* \| ([\d.]+) \|$", manual, re.M))
    return [float(rows[name]) for name in ("Safari", "Chrome", "Firefox")]


def too_new(source, suffix, oldest):
    return [
        found.group()
        for pattern, _example, *first in FEATURES[suffix]
        if any(needed > served for needed, served in zip(first, oldest, strict=True))
        for found in re.finditer(pattern, source, re.M)
    ]


def test_the_oldest_browsers_have_all_that_our_scripts_and_styles_use():
    ours = [path for path in STATIC.rglob("*.*s") if "vendor" not in path.parts]
    assert {path.suffix for path in ours} == set(FEATURES)
    found = {
        path.name: too_new(path.read_text(encoding="utf-8"), path.suffix, oldest_browsers())
        for path in ours
    }
    assert {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize("suffix", FEATURES)
def test_each_feature_is_found_exactly_where_one_browser_is_too_old_for_it(suffix):
    for _pattern, example, *first in FEATURES[suffix]:
        assert not too_new(example, suffix, first), example
        for browser in range(3):
            older = [version - (index == browser) for index, version in enumerate(first)]
            assert too_new(example, suffix, older), example
