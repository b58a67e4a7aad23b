# Pairs are taken starting from the wall that the tiles move toward.
# So of three equal tiles, the two nearest that wall merge, and the third follows.
format: 1
cases:
  - name: of three equal tiles, the left two merge going left
    rule: triple
    move: left
    before: |
      0x2 0x2 0x2
      .   .   .
      .   .   .
    after: |
      0x4 0x2 .
      .   .   .
      .   .   .

  - name: of three equal tiles, the right two merge going right
    rule: triple
    move: right
    before: |
      0x2 0x2 0x2 .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      .   .   0x2 0x4
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: of three equal tiles, the top two merge going up
    rule: triple
    move: up
    before: |
      0x1 .   .   .
      .   .   .   .
      0x1 .   .   .
      0x1 .   .   .
    after: |
      0x2 .   .   .
      0x1 .   .   .
      .   .   .   .
      .   .   .   .

  - name: of three equal tiles, the bottom two merge going down
    rule: triple
    move: down
    before: |
      0x4 .   .   .
      0x4 .   .   .
      0x4 .   .   .
      0x1 .   .   .
    after: |
      .   .   .   .
      0x4 .   .   .
      0x8 .   .   .
      0x1 .   .   .
