format: 1
cases:
  - name: two rows merge at once
    move: left
    before: |
      2 2 . .
      . 8 . 8
      . . . .
      . . . .
    after: |
      4  . . .
      16 . . .
      .  . . .
      .  . . .
    score: 20
