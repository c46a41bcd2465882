#show: report
$if(single-document)$
#let cover = json("cover.json")
#set document(title: cover.title, author: cover.authors)
#title-block(cover)
$else$
#set document(title: [$title$])
#book-opening([$title$], [$subtitle$])
$endif$
