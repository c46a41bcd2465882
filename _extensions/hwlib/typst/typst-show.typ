$cover.typ()$

#show: report
$if(single-document)$
#let cover = json("$cover-file$")
#set document(title: cover.title, author: cover.authors)
#document-cover(cover)
$else$
#set document(title: [$title$])
#book-cover([$title$], [$subtitle$])
$endif$
