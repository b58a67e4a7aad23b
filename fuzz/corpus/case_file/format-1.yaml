format: 1
cases:
  - name: a block, and rows as lists
    rule: triple
    move: left
    before: |
      0x2 0x2 0x2
      .   0x8 0x8
      _   0   ""
    after:
      - ["0x4", "0x2", ""]
      - [0x10, ., .]
      - . . .
    score: 20
  - name: on one line
    move: down
    before: 2 . / 2 4
    after: . . / 4 4
  - name: past the goal
    board: |
      4096 . . .
      .    . . .
      .    . . .
      .    . . .
    is_full: false
    has_moves_left: true
    won: true
