from hwlib.publish.quarto import program, styles
from hwlib.publish.quarto.document import Cover, render_document
from hwlib.publish.quarto.project import write_config
from hwlib.publish.source.book import Book


def test_the_theme_is_compiled_once_and_again_when_a_file_that_it_imports_changes(
    book_of, tmp_path, monkeypatch
):
    book, pages = book_of({"one": "# One\n\nWords.\n"})
    (book.root / "assets").mkdir(exist_ok=True)
    (book.root / "assets/own.scss").write_text('/*-- scss:rules --*/\n@import "ink";\n')
    write_config(book.root, {**book.config, "format": {"html": {"theme": "assets/own.scss"}}})
    monkeypatch.setattr(styles, "cache_folder", lambda: tmp_path / "cache")

    def page_with(ink):
        (book.root / "assets/_ink.scss").write_text(f".mine {{ color: #{ink} }}")
        render_document(Book(book.root), [pages["one"]], Cover("A"), tmp_path / "a.html")
        return (tmp_path / "a.html").read_text(encoding="utf-8")

    assert "123abc" in page_with("123abc")
    assert "456def" in page_with("456def")
    monkeypatch.setitem(program.installation()[1], "QUARTO_DART_SASS", str(tmp_path / "absent"))
    assert "123abc" in page_with("123abc")
