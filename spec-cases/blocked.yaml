# A tile stops at the wall, or at a different tile that has already stopped.
# If every tile is blocked, the move changes nothing.
format: 1
cases:
  - name: tiles already at the left wall stay
    rule: blocked
    move: left
    before: |
      0x2 0x4 0x8 .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x2 0x4 0x8 .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: tiles already at the right wall stay
    rule: blocked
    move: right
    before: |
      .   .   0x1
      .   0x2 0x4
      .   .   .
    after: |
      .   .   0x1
      .   0x2 0x4
      .   .   .

  - name: a full column of different tiles cannot move up
    rule: blocked
    move: up
    before: |
      0x1 .   .
      0x2 .   .
      0x4 .   .
    after: |
      0x1 .   .
      0x2 .   .
      0x4 .   .

  - name: equal tiles side by side do not merge going down
    rule: blocked
    move: down
    before: |
      .   .   .
      .   .   0x8
      0x2 0x2 0x2
    after: |
      .   .   .
      .   .   0x8
      0x2 0x2 0x2
