# Blanks do not keep equal tiles apart: the tiles slide together, and then merge.
format: 1
cases:
  - name: equal tiles merge across two blanks going left
    rule: gap
    move: left
    before: |
      0x2 .   .   0x2
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x4 .   .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: equal tiles merge across a blank going right
    rule: gap
    move: right
    before: |
      0x4 .   0x4
      .   .   .
      .   .   .
    after: |
      .   .   0x8
      .   .   .
      .   .   .

  - name: equal tiles far from the wall merge going up
    rule: gap
    move: up
    before: |
      .   .   .   .
      0x1 .   .   .
      .   .   .   .
      0x1 .   .   .
    after: |
      0x2 .   .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: equal tiles merge across a blank behind another tile going down
    rule: gap
    move: down
    before: |
      0x2 .   .   .
      .   .   .   .
      0x2 .   .   .
      0x8 .   .   .
    after: |
      .   .   .   .
      .   .   .   .
      0x4 .   .   .
      0x8 .   .   .
