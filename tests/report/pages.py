"""Read a page as a browser would, and check what must hold of every page."""

from html.parser import HTMLParser

TAGS = """html head meta title style body header nav main section div h1 h2 p ul ol li a span i
small pre table thead tbody tr th td figure figcaption svg g line path circle text"""
ATTRIBUTES = """lang charset name content http-equiv id class style scope href role aria-label
aria-hidden viewbox d x y x1 x2 y1 y2 cx cy r text-anchor transform"""


class Element:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def all(self, tag=None, kind=None):
        found = []
        for child in self.children:
            if isinstance(child, Element):
                kinds = child.attributes.get("class", "").split()
                if tag in (None, child.tag) and kind in (None, *kinds):
                    found.append(child)
                found += child.all(tag, kind)
        return found

    @property
    def text(self):
        parts = (each if isinstance(each, str) else each.text for each in self.children)
        return " ".join(" ".join(parts).split())

    def section(self, start):
        return next(s for s in self.all("section") if s.text.startswith(start))


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("")]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag != "meta":
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read_page(html):
    """Its tree, once it is seen to be well nested, and to load and run nothing."""
    parser = _Parser()
    parser.feed(html)
    [page] = parser.open
    for element in page.all():
        assert element.tag in TAGS.split()
        assert element.attributes.keys() <= set(ATTRIBUTES.split())
        assert element.attributes.get("href", "#").startswith("#")
        assert "nan" not in element.attributes.get("d", "")
    [style] = page.all("style")
    assert "url(" not in style.text and "@import" not in style.text
    return page
