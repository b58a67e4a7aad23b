# Start here. A board is a square of tiles and blanks (`.`), with row 0 at the top.
# Tiles are powers of two, written in hex: 0x1, 0x2, 0x4, 0x8, 0x10 and so on.
#
# A move pushes every tile as far as it goes toward one wall: left, right, up or down.
# Tiles keep their order, and never leave their row (left, right) or column (up, down).
#
# Read on in this order: blocked, pair, gap, apart, triple, quad, long-run, no-chain.
format: 1
cases:
  - name: a tile slides left all the way to the wall
    rule: slide
    move: left
    before: |
      .   .   0x2
      .   .   .
      .   .   .
    after: |
      0x2 .   .
      .   .   .
      .   .   .

  - name: a tile slides right all the way to the wall
    rule: slide
    move: right
    before: |
      .   .   .
      0x2 .   .
      .   .   .
    after: |
      .   .   .
      .   .   0x2
      .   .   .

  - name: a tile slides up all the way to the wall
    rule: slide
    move: up
    before: |
      .   .   .
      .   .   .
      .   .   0x4
    after: |
      .   .   0x4
      .   .   .
      .   .   .

  - name: a tile slides down all the way to the wall
    rule: slide
    move: down
    before: |
      .   .   .
      0x8 .   .
      .   .   .
    after: |
      .   .   .
      .   .   .
      0x8 .   .

  - name: tiles that slide left keep their order
    rule: slide
    move: left
    before: |
      .   0x2 .   0x4
      .   .   0x2 0x4
      .   .   .   .
      .   .   .   .
    after: |
      0x2 0x4 .   .
      0x2 0x4 .   .
      .   .   .   .
      .   .   .   .

  - name: tiles that slide right close every gap
    rule: slide
    move: right
    before: |
      0x8 .   .   0x1
      0x4 0x1 0x2 .
      .   .   .   .
      .   .   .   .
    after: |
      .   .   0x8 0x1
      .   0x4 0x1 0x2
      .   .   .   .
      .   .   .   .

  - name: each column slides up on its own
    rule: slide
    move: up
    before: |
      .   .   0x2
      0x1 0x1 .
      .   .   0x4
    after: |
      0x1 0x1 0x2
      .   .   0x4
      .   .   .

  - name: tiles cross a wider board going down
    rule: slide
    move: down
    before: |
      0x2  .    .    0x10 0x1
      .    0x2  .    .    0x20
      .    .    .    0x8  .
      .    0x1  .    .    .
      .    .    .    0x4  .
    after: |
      .    .    .    .    .
      .    .    .    .    .
      .    .    .    0x10 .
      .    0x2  .    0x8  0x1
      0x2  0x1  .    0x4  0x20
