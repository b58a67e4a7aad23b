# Whole games. A case gives no answers, since the game adds its own tiles: each step is judged from
# the state before it. `auto 300` is 300 moves by a player that looks at the board, and `lose` plays
# badly until the game is over.
format: 1
cases:
  - name: the score adds up over several merges
    start: |
      2 2 4 8
      . . . .
      . . . .
      . . . .
    steps: left, left, left

  - name: a blocked move does not count, and does not stay blocked
    start: |
      8  . . .
      16 . . .
      .  . . .
      .  . . .
    steps: left, up, right, left, down, up

  - name: a win is not undone by another merge
    start: |
      1024 1024 . .
      8    8    . .
      4    4    8 16
      .    .    . .
    steps: left, left

  - name: 2048 points do not win the game
    start: |
      512 512 512 512
      .   .   .   .
      .   .   .   .
      .   .   .   .
    steps: left, down

  - name: the score goes on above 65535
    start: |
      16384 16384 . .
      16384 16384 . .
      8     8     16 32
      .     .     . .
    steps: left, left, left

  - name: the move count goes on above 255
    start: |
      2 . . .
      . 2 . .
      . . . .
      . . . .
    steps: auto 300

  - name: a game ends, and a new one starts
    start: |
      2 . . .
      . 2 . .
      . . . .
      . . . .
    steps: reset, lose, left, up, reset, left, up
