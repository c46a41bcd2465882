from pypdf import PdfReader

from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.source.chapter import read_chapter


def test_windows_line_ends_give_the_same_pdf(book_of, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")  # the PDF's date
    book, chapters = book_of({"one": "# One\n\n$$\nx = 1\n$$\n\n```python\na = 1\nb = 2\n```\n"})
    unix, windows = book.root / "unix.pdf", book.root / "windows.pdf"
    render_document(book, [chapters["one"]], Cover("A"), unix)
    for file in [*book.support_files, *chapters["one"].files]:
        file.write_bytes(file.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    render_document(book, [read_chapter(book.root, "problems/one.qmd")], Cover("A"), windows)
    assert "a = 1\nb = 2" in PdfReader(windows).pages[0].extract_text()
    assert unix.read_bytes() == windows.read_bytes()
