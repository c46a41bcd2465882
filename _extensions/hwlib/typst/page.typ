#set page(paper: "$papersize$", margin: (x: side-margin, top: 2.4cm, bottom: 2.6cm), numbering: "1")
