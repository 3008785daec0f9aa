"""Reading a printout back, with the standard library's parser."""

from html.parser import HTMLParser

VOID = {"meta", "img", "br"}


class Node:
    def __init__(self, tag, attrs=()):
        self.tag, self.attrs, self.children = tag, dict(attrs), []

    def walk(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child.walk()

    def all(self, tag, class_=None):
        return [node for node in self.walk() if node.tag == tag and class_ in (None, *node.classes)]

    def one(self, tag, class_=None):
        (node,) = self.all(tag, class_)
        return node

    @property
    def classes(self):
        return self.attrs.get("class", "").split()

    @property
    def raw(self):
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw.replace("\N{LEFT-TO-RIGHT MARK}", "").split())

    @property
    def rows(self):
        return [[cell.text for cell in row.children if isinstance(cell, Node)] for row in self.all("tr")]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("document")]

    def handle_starttag(self, tag, attrs):
        node = Node(tag, attrs)
        self.open[-1].children.append(node)
        if tag == "br":
            node.children.append(" ")
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read(html):
    parser = _Parser()
    parser.feed(html)
    (document,) = parser.open
    return document
