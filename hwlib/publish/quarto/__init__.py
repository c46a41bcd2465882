"""Installing and driving Quarto: web pages, PDFs and notebooks."""
