# Two equal tiles that meet become one tile of twice the value.
# The tiles behind them close up, so a merge leaves no gap.
format: 1
cases:
  - name: two equal tiles merge at the left wall
    rule: pair
    move: left
    before: |
      0x2 0x2 .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x4 .   .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: two equal tiles slide right and merge
    rule: pair
    move: right
    before: |
      0x1 0x1 .
      .   .   .
      .   .   .
    after: |
      .   .   0x2
      .   .   .
      .   .   .

  - name: the tile behind a pair follows it up
    rule: pair
    move: up
    before: |
      0x1 .   .
      0x1 .   .
      0x8 .   .
    after: |
      0x2 .   .
      0x8 .   .
      .   .   .

  - name: a pair merges behind another tile going down
    rule: pair
    move: down
    before: |
      0x1 .   .
      0x1 .   .
      0x8 .   .
    after: |
      .   .   .
      0x2 .   .
      0x8 .   .

  - name: two pairs in one row both merge
    rule: pair
    move: left
    before: |
      0x1 0x1 0x4 0x4
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x2 0x8 .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .
