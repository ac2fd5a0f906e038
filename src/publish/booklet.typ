// The look of a rulebook. `booklet.rs` says what the data holds.

#let article = json("article.json")
#let (paper-width, paper-height) = article.paper.map(length => length * 1mm)
#let margin = calc.min(paper-width, paper-height) / 12
#let page-height = paper-height - 2.2 * margin
// What one pixel of a picture on a screen comes to.
#let pixel = 0.21mm
#let (ink, faint, red, blue, gold, sand, cream) = (
  "#2a2118", "#6f6455", "#9c2a1c", "#1f3f6e", "#c79a3b", "#e4d6b4", "#fbf8f1",
).map(rgb)

#set document(title: article.title)
#set text(font: "DejaVu Serif", stretch: 87.5%, size: 10pt, fill: ink, lang: article.language)
#set text(dir: if article.leftward { rtl } else { ltr }, hyphenate: false)
#set par(leading: 0.62em, spacing: 1em)
#set list(marker: text(fill: red, sym.bullet), indent: 0.3em, spacing: 0.7em)
#set enum(indent: 0.3em, spacing: 0.7em)
#show raw: set text(font: "DejaVu Sans Mono", stretch: 100%)
#show link: set text(fill: blue)
#set page(
  width: paper-width,
  height: paper-height,
  margin: (x: margin, top: margin, bottom: 1.2 * margin),
  footer: context grid(
    columns: (1fr, auto),
    column-gutter: 1em,
    inset: (top: 0.5em),
    grid.hline(stroke: 0.6pt + gold),
    box(height: 1.2em, clip: true, outset: (top: 0.3em), text(8pt, fill: faint, article.title)),
    text(8pt, fill: faint, counter(page).display()),
  ),
)
#show heading: set text(fill: red, size: 10pt)
#show heading.where(level: 1): it => block(
  above: 1.7em, below: 0.9em, width: 100%, sticky: true, inset: (bottom: 0.45em), stroke: (bottom: 1pt + gold),
  text(15pt, it.body),
)
#show heading.where(level: 2): it => block(above: 1.4em, below: 0.8em, sticky: true, text(12pt, fill: blue, it.body))

// As large as on a screen, or as much smaller as fits.
#let picture-width(it, width: paper-width, height: 0.8 * page-height) = {
  calc.min(it.width * pixel, width, height * it.width / it.height)
}
#let picture(it, ..room) = image(it.file, alt: it.description, width: picture-width(it, ..room))

// Never cut by the end of a page, unless it is taller than one.
#let whole(body) = layout(room => {
  block(breakable: measure(body, width: room.width).height > 0.92 * page-height, body)
})

// A word that is longer than any line may be broken anywhere.
#let words(text) = text.replace(regex("\\S{36,}"), long => long.text.clusters().join("\u{200b}"))

#let running(line) = for it in line {
  if type(it) == str { words(it) }
  else if it.is == "strong" { strong(running(it.text)) }
  else if it.is == "emphasis" { emph(running(it.text)) }
  else if it.is == "code" { raw(words(it.text)) }
  else if it.is == "link" { link(it.to, running(it.text) + []) }
  else if it.is == "jump" { link(label(it.to), running(it.text) + []) }
  else if it.is == "picture" { box(baseline: 25%, inset: (y: -0.25em), picture(it.picture)) }
  else { linebreak() }
}

// In rows of their own, so that a page may end between any two.
#let gallery(cards) = block(spacing: 4mm, layout(room => {
  let gap = 3mm
  let least = if cards.any(card => card.caption != "") { 25mm } else { 0mm }
  let width(card) = calc.max(least, picture-width(card.picture, width: room.width))
  let rows = ((),)
  for card in cards {
    let taken = rows.last().map(card => width(card) + gap).sum(default: 0mm)
    if taken + width(card) > room.width and taken > 0mm { rows.push(()) }
    rows.last().push(card)
  }
  // What the fullest of several rows leaves over goes to the captions.
  let left-over(row) = (room.width + gap - row.map(card => width(card) + gap).sum()) / row.len()
  let spare = if rows.len() > 1 { calc.min(..rows.map(left-over)) } else { 0mm }
  for row in rows {
    let columns = if cards.len() == 1 { (room.width,) } else { row.map(card => width(card) + spare) }
    block(breakable: false, spacing: 3mm, width: 100%, align(if rows.len() == 1 { center } else { start }, grid(
      columns: columns, column-gutter: gap, row-gutter: 1.6mm, align: center,
      ..row.map(card => grid.cell(align: center + bottom, picture(card.picture, width: room.width))),
      ..row.map(card => text(7.5pt, hyphenate: true, costs: (hyphenation: 2000%), par(leading: 0.45em, linebreaks: "optimized", words(card.caption)))),
    )))
  }
}))

#let entries(entries) = layout(room => {
  let widest = calc.max(..entries.map(it => picture-width(it.picture, width: room.width / 3)))
  let across = if entries.len() > 1 and room.width / 2 - widest > 50mm { 2 } else { 1 }
  let entry(it) = (
    align(center, picture(it.picture, width: widest)),
    text(8.5pt, par(leading: 0.5em, text(9.5pt, fill: blue, strong(words(it.title))) + linebreak() + words(it.text))),
  )
  for row in entries.chunks(across) {
    block(spacing: 4.5mm, whole(grid(columns: (widest, 1fr) * across, column-gutter: 3mm, ..row.map(entry).flatten())))
  }
})

#let data-table(it) = {
  let cell(line) = if line.len() == 1 and type(line.first()) != str and line.first().is == "picture" {
    picture(line.first().picture)
  } else { running(line) + [] }
  set text(9pt)
  whole(table(
    columns: it.head.len(),
    align: it.alignments.map(name => (start: start, center: center, end: end).at(name) + horizon),
    inset: (x: 0.8em, y: 0.55em),
    stroke: (_, row) => (bottom: 0.5pt + sand),
    fill: (_, row) => if row == 0 { sand } else if calc.even(row) { cream },
    table.header(..it.head.map(line => strong(cell(line)))),
    ..it.cells.map(line => table.cell(breakable: false, cell(line))),
  ))
}

#let example(it, body) = layout(room => {
  let color = if it.forbidden { red } else { blue }
  let inside = room.width - 6mm
  let title = block(sticky: true, text(10pt, fill: color, strong(words(it.title))))
  let story = {
    set text(9pt)
    set par(leading: 0.55em, spacing: 0.8em)
    set list(spacing: 0.6em)
    body
    text(7.5pt, fill: faint, emph(words(it.key)))
  }
  // Three to a page, unless its tiles would get too small.
  let tallest = calc.min(calc.max(0.7 * it.picture.height * pixel, 0.25 * page-height), 0.8 * page-height)
  // A diagram may shrink by a quarter to stand beside its text.
  let parts = if 0.75 * picture-width(it.picture) <= 0.58 * inside {
    grid(columns: (auto, 1fr), column-gutter: 3mm, picture(it.picture, width: 0.58 * inside, height: tallest),
      pad(top: 2mm, title + story))
  } else {
    title + align(center, picture(it.picture, width: inside, height: 0.55 * page-height)) + story
  }
  whole(block(width: 100%, inset: 3mm, radius: 2mm, fill: cream, stroke: 0.7pt + if it.forbidden { red } else { gold }, parts))
})

#let blocks(all) = for (index, it) in all.enumerate() {
  if it.is == "heading" {
    let title = heading(level: it.level, running(it.text) + [])
    if it.anchor == none { title } else [#title #label(it.anchor)]
  } else if it.is == "paragraph" {
    // It stays with the table or the pictures that it introduces.
    let introduces = all.at(index + 1, default: it).is in ("table", "gallery", "entries")
    block(sticky: introduces, par(running(it.text) + []))
  } else if it.is == "list" {
    let items = it.items.map(item => blocks(item) + [])
    if it.first == none { list(..items) } else { enum(start: it.first, ..items) }
  } else if it.is == "aside" {
    whole(block(width: 100%, inset: 3mm, radius: 1mm, fill: sand.lighten(45%), blocks(it.blocks)))
  }
  else if it.is == "verbatim" { raw(block: true, words(it.text)) }
  else if it.is == "rule" { line(length: 100%, stroke: 0.6pt + gold) }
  else if it.is == "gallery" { gallery(it.cards) }
  else if it.is == "entries" { entries(it.entries) }
  else if it.is == "example" { example(it, blocks(it.blocks)) }
  else { data-table(it) }
}

#block(width: 100%, inset: 1.2mm, radius: 3mm, fill: blue, below: 6mm, block(
  width: 100%, inset: (x: 6mm, y: 4.5mm), radius: 2mm, stroke: 0.8pt + gold,
  grid(
    columns: (1fr, auto), column-gutter: 6mm, align: horizon,
    text(if article.title.len() > 40 { 16pt } else { 25pt }, fill: cream, par(leading: 0.4em, strong(words(article.title)))),
    stack(dir: ltr, spacing: 2.5mm, ..article.cover.enumerate().map(((index, it)) => rotate(
      (-7deg, 4deg, -3deg).at(calc.rem(index, 3)),
      picture(it, width: paper-width / 4 / calc.min(article.cover.len(), 2), height: paper-width / 10),
    ))),
  ),
))

#blocks(article.blocks)
