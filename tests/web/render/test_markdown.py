import pytest

from arena.web.render.markdown import render_article


def html(source):
    pages = {"ratings": "../docs/ratings", "rules/perudo": "../rules/perudo"}
    return str(render_article(source, "rules", pages.get).html).strip()


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[a](javascript:alert(1))", "[a](javascript:alert(1))"),
        ("[a](perudo.md#lives)", '<a href="../rules/perudo#lives">a</a>'),
        ("[a](../ratings.md)", '<a href="../docs/ratings">a</a>'),
        ("[a](https://example.org/)", '<a href="https://example.org/">a</a>'),
        ("[**a**](missing.md) and [b](../../proto/)", "<strong>a</strong> and b"),
        ("![a <table>](https://example.org/a.png)", "a &lt;table&gt;"),
    ],
)
def test_html_stays_text_and_a_link_works_or_becomes_its_words(source, shown):
    assert html(source) == f"<p>{shown}</p>"


def test_a_table_is_aligned_without_a_style_attribute():
    table = html("| a |\n|--:|\n| 1 |")
    assert '<td class="right">1</td>' in table and "style" not in table


@pytest.mark.parametrize("language", ["python", "no-such-language", ""])
def test_code_stays_text_whether_or_not_it_is_coloured(language):
    code = html(f"```{language}\nreturn '<b>'\n```")
    assert "&lt;b&gt;" in code
    assert ('<span class="k">return</span>' in code) == (language == "python")


def test_headings_get_the_anchors_that_github_gives_them():
    article = render_article("# Title\n## 1. Make `it`\n## Moves\n## Moves", "", lambda page: None)
    assert article.title == "Title"
    assert [anchor for anchor, _ in article.sections] == ["1-make-it", "moves", "moves-1"]


def test_no_heading_lacks_an_anchor_or_takes_that_of_the_pages_main_element():
    article = render_article("## Main\n## ???\n###### Deep", "", lambda page: None)
    assert [anchor for anchor, _ in article.sections] == ["main-1", "section"]
    assert '<h6 id="deep">' in article.html
