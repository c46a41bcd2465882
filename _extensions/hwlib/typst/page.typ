#set page(paper: "$papersize$", margin: (x: 2.6cm, top: 2.4cm, bottom: 2.6cm), numbering: "1")
