"""HTML to visible text."""

import pyarrow as pa
import pytest

from fsel_sql.sources import visible_text


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<p>late</p><p>refund</p>again<br>today", "late refund again today"),
        ("<table><tr><td>a<td>b<tr><th>c</table><ul><li>d<li>e</ul>", "a b c d e"),
        ("re<b>fund</b> <a href='x'>退</a>款", "refund 退款"),
        ("<title>T</title><style>p{}</style><script>if(a<b)c()</script><!-- no -->x", "T x"),
        ("<div hidden><script>a</script>b</div>c", "c"),
        ("fish&nbsp;&amp; chips &#x597d; &lt;b&gt;", "fish & chips 好 <b>"),
        ("before\0after, 1 < 2", "before after, 1 < 2"),
        ("HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<p>page", "page"),
        ("Subject: refund\n\n<p>late", "Subject: refund late"),
        ('<head><script src="a.js"/><title/></head><p>late</p>', "late"),
        ("<html hidden><body hidden><p>late</p>", "late"),
        ('<p style="color:red; DISPLAY : none">a<b>b</b></p><p style="display:block">c', "c"),
        ("", ""),
        (None, None),
    ],
)
def test_visible_text(page, text):
    assert visible_text(pa.array([page], pa.string())).to_pylist() == [text]
