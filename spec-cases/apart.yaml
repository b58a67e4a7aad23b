# A different tile does keep equal tiles apart. They never meet, so they do not merge.
format: 1
cases:
  - name: equal tiles with another between them stay apart going left
    rule: apart
    move: left
    before: |
      0x2 0x4 0x2 .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x2 0x4 0x2 .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: equal tiles slide right but stay apart
    rule: apart
    move: right
    before: |
      0x1 0x8 0x1 .
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      .   0x1 0x8 0x1
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: alternating tiles cannot move up
    rule: apart
    move: up
    before: |
      0x1 .   .   .
      0x2 .   .   .
      0x1 .   .   .
      0x2 .   .   .
    after: |
      0x1 .   .   .
      0x2 .   .   .
      0x1 .   .   .
      0x2 .   .   .

  - name: two tiles between them keep equal tiles apart going down
    rule: apart
    move: down
    before: |
      0x4 .   .   .   .
      0x2 .   .   .   .
      0x1 .   .   .   .
      .   .   .   .   .
      0x4 .   .   .   .
    after: |
      .   .   .   .   .
      0x4 .   .   .   .
      0x2 .   .   .   .
      0x1 .   .   .   .
      0x4 .   .   .   .

  - name: the end of one row does not touch the start of the next
    rule: apart
    move: left
    before: |
      0x1 0x4 0x1 0x4
      0x4 .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x1 0x4 0x1 0x4
      0x4 .   .   .
      .   .   .   .
      .   .   .   .
