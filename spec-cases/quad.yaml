# Four equal tiles are two pairs. They make two tiles, not one.
format: 1
cases:
  - name: four equal tiles make two going left
    rule: quad
    move: left
    before: |
      0x2 0x2 0x2 0x2
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      0x4 0x4 .   .
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: four equal tiles make two going right
    rule: quad
    move: right
    before: |
      0x1 0x1 0x1 0x1
      .   .   .   .
      .   .   .   .
      .   .   .   .
    after: |
      .   .   0x2 0x2
      .   .   .   .
      .   .   .   .
      .   .   .   .

  - name: four equal tiles with a blank among them make two going up
    rule: quad
    move: up
    before: |
      0x4 .   .   .   .
      0x4 .   .   .   .
      .   .   .   .   .
      0x4 .   .   .   .
      0x4 .   .   .   .
    after: |
      0x8 .   .   .   .
      0x8 .   .   .   .
      .   .   .   .   .
      .   .   .   .   .
      .   .   .   .   .

  - name: four equal tiles behind another make two going down
    rule: quad
    move: down
    before: |
      0x1  .    .    .    .
      0x1  .    .    .    .
      0x1  .    .    .    .
      0x1  .    .    .    .
      0x10 .    .    .    .
    after: |
      .    .    .    .    .
      .    .    .    .    .
      0x2  .    .    .    .
      0x2  .    .    .    .
      0x10 .    .    .    .
