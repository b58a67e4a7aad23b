# The end of the classic game. A board with a tile of 2048 or more is won.
# A full board on which no two neighbours are equal has no moves left.
format: 1
cases:
  - name: a board with a blank has moves left
    board: |
      2 4 2 4
      4 2 4 2
      2 4 2 4
      4 2 4 .
    is_full: false
    has_moves_left: true
    won: false

  - name: a full board with no equal neighbours is over
    board: |
      2 4 2 4
      4 2 4 2
      2 4 2 4
      4 2 4 2
    is_full: true
    has_moves_left: false

  - name: a pair in the last row is still a move
    board: |
      2 4 2 4
      4 2 4 2
      2 4 2 4
      4 2 8 8
    is_full: true
    has_moves_left: true

  - name: a pair in the last column is still a move
    board: |
      2 4 2 4
      4 2 4 2
      2 4 2 8
      4 2 4 8
    is_full: true
    has_moves_left: true

  - name: the end of a row is no neighbour of the start of the next
    board: |
      4   8   2   4
      2   4   8   16
      16  128 64  128
      2   8   2   8
    has_moves_left: false

  - name: 2048 wins, wherever it is
    board: |
      .    2048 .    .
      .    .    .    .
      .    .    .    .
      .    .    .    .
    won: true

  - name: a tile above 2048 wins too
    board: |
      4096 .    .    .
      .    .    .    .
      .    .    .    .
      .    .    .    .
    won: true

  - name: tiles that only add up to 2048 do not win
    board: |
      1024 512  512  1024
      .    .    .    .
      .    .    .    .
      .    .    .    .
    won: false

  - name: a board can be both won and over
    board: |
      2    4    2    4
      4    2    4    2
      2    4    2    4
      4    2    4    2048
    won: true
    has_moves_left: false
