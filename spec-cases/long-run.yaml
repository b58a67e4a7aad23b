# A longer run pairs off from the wall in the same way. An odd tile is left over at the far end.
format: 1
cases:
  - name: five equal tiles leave the last one over going left
    rule: long-run
    move: left
    before: |
      0x2 0x2 0x2 0x2 0x2
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
    after: |
      0x4 0x4 0x2 .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .

  - name: five equal tiles leave the last one over going right
    rule: long-run
    move: right
    before: |
      0x1 0x1 0x1 0x1 0x1
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
    after: |
      .   .   0x1 0x2 0x2
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .

  - name: six equal tiles make three going up
    rule: long-run
    move: up
    before: |
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
    after: |
      0x8 .   .   .   .   .
      0x8 .   .   .   .   .
      0x8 .   .   .   .   .
      .   .   .   .   .   .
      .   .   .   .   .   .
      .   .   .   .   .   .

  - name: five equal tiles with a blank among them pair off going down
    rule: long-run
    move: down
    before: |
      0x2 .   .   .   .   .
      0x2 .   .   .   .   .
      0x2 .   .   .   .   .
      0x2 .   .   .   .   .
      .   .   .   .   .   .
      0x2 .   .   .   .   .
    after: |
      .   .   .   .   .   .
      .   .   .   .   .   .
      .   .   .   .   .   .
      0x2 .   .   .   .   .
      0x4 .   .   .   .   .
      0x4 .   .   .   .   .
