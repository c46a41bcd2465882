"""Reading a book and its chapters, and cutting blanks and handouts from them."""
