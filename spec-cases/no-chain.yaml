# A tile made by a merge does not merge again in the same move, even if it lands beside its equal.
# It can merge on the next move, so making the same move twice is not the same as making it once.
format: 1
cases:
  - name: a new tile does not merge with the tile behind it going left
    rule: no-chain
    move: left
    before: |
      0x2 0x2 0x4
      .   .   .
      .   .   .
    after: |
      0x4 0x4 .
      .   .   .
      .   .   .

  - name: a new tile does not merge with the tile ahead of it going right
    rule: no-chain
    move: right
    before: |
      0x2 0x2 0x4 0x8
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      .   0x4 0x4 0x8
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: one merge does not set off a chain going up
    rule: no-chain
    move: up
    before: |
      0x1 .   .   .
      0x1 .   .   .
      0x2 .   .   .
      0x4 .   .   .
    after: |
      0x2 .   .   .
      0x2 .   .   .
      0x4 .   .   .
      .   .   .   .

  - name: a new tile lands between two of its equals going down
    rule: no-chain
    move: down
    before: |
      0x2 .   .   .
      0x1 .   .   .
      0x1 .   .   .
      0x2 .   .   .
    after: |
      .   .   .   .
      0x2 .   .   .
      0x2 .   .   .
      0x2 .   .   .
