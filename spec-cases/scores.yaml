# The classic game, whose tiles are decimal and start at 2.
# A move scores the sum of the tiles that its merges make.
format: 1
cases:
  - name: sliding scores nothing
    move: left
    before: |
      . 2 . 4
      . . . .
      . . . .
      . . . .
    after: |
      2 4 . .
      . . . .
      . . . .
      . . . .
    score: 0

  - name: a merge scores the new tile, not the old one
    move: right
    before: |
      . . 2 2
      . . . .
      . . . .
      . . . .
    after: |
      . . . 4
      . . . .
      . . . .
      . . . .
    score: 4

  - name: every merge in a line scores
    move: left
    before: |
      2 2 4 4
      . . . .
      . . . .
      . . . .
    after: |
      4 8 . .
      . . . .
      . . . .
      . . . .
    score: 12

  - name: every line scores
    move: up
    before: |
      2 4 2 .
      2 . 8 .
      . 4 8 .
      . . 2 .
    after: |
      4  8  2  .
      .  .  16 .
      .  .  2  .
      .  .  .  .
    score: 28

  - name: a tile left over does not score
    move: down
    before: |
      . . . .
      8 . . .
      8 . . .
      8 . . .
    after: |
      .  .  .  .
      .  .  .  .
      8  .  .  .
      16 .  .  .
    score: 16

  - name: a score can pass 127
    move: left
    before: |
      64 64 .  .
      .  .  .  .
      .  .  .  .
      .  .  .  .
    after: |
      128 .   .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    score: 128

  - name: a score can pass 65535
    move: up
    before: |
      16384 .     .     .
      16384 .     .     .
      16384 .     .     .
      16384 .     .     .
    after: |
      32768 .     .     .
      32768 .     .     .
      .     .     .     .
      .     .     .     .
    score: 65536
