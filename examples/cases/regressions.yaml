format: 1
cases:
  - name: a large pair merges behind a small triple
    rule: triple
    move: up
    before: |
      2 64 . .
      2 .  . .
      2 64 . .
      . .  . .
    after: |
      4 128 . .
      2 .   . .
      . .   . .
      . .   . .
    score: 132
