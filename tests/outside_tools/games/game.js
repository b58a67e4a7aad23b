// A test turns these on by replacing their values.
const onCanvas = false;
const needsAClick = false;
const spawnsWhenBlocked = false;
const keys = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

const tray = document.getElementById("tray");
let tiles = JSON.parse(localStorage.getItem("tiles") ?? "[]");
let score = 0;
let isBusy = true;
const at = (row, column) => tiles.find((tile) => tile.row === row && tile.column === column);

function place(tile) {
  tile.box ??= tray.appendChild(Object.assign(document.createElement("div"), { textContent: tile.value }));
  Object.assign(tile.box.style, { left: `${100 * tile.column}px`, top: `${100 * tile.row}px`, display: onCanvas ? "none" : "" });
}

function spawn() {
  const free = [...Array(16).keys()].filter((cell) => !at(cell >> 2, cell & 3));
  const cell = free[Math.floor(Math.random() * free.length)];
  tiles.push({ row: cell >> 2, column: cell & 3, value: Math.random() < 0.1 ? 4 : 2 });
  tiles.forEach(place);
  localStorage.setItem("tiles", JSON.stringify(tiles));
  isBusy = false;
}

function slide([down, across]) {
  const under = [];
  let hasMoved = false;
  for (const tile of tiles.toSorted((a, b) => (b.row - a.row) * down + (b.column - a.column) * across)) {
    for (;;) {
      const [row, column] = [tile.row + down, tile.column + across];
      const other = at(row, column);
      if ((row | column) & ~3 || (other && (other.value !== tile.value || other.isNew))) break;
      Object.assign(tile, { row, column });
      hasMoved = true;
      if (other) {
        // The two stay on the page, under the new tile, until the next move.
        under.push(tile, other);
        tiles = [...tiles.filter((it) => it !== tile && it !== other), { row, column, value: 2 * tile.value, isNew: true }];
        score += 2 * tile.value;
        break;
      }
    }
  }
  return [hasMoved, under];
}

let leftOver = [];
addEventListener("keydown", (event) => {
  if (isBusy || !keys[event.key]) return;
  const [hasMoved, under] = slide(keys[event.key]);
  leftOver.forEach((tile) => tile.box.remove());
  leftOver = under;
  [...under, ...tiles].forEach(place);
  tiles.forEach((tile) => (tile.isNew = false));
  document.getElementById("points").textContent = score;
  if (hasMoved || (spawnsWhenBlocked && tiles.length < 16)) {
    isBusy = true;
    setTimeout(spawn, 250);
  }
});

if (onCanvas) {
  const pen = tray.appendChild(Object.assign(document.createElement("canvas"), { width: 400, height: 400 })).getContext("2d");
  setInterval(() => {
    for (let cell = 0; cell < 16; cell++) {
      pen.setTransform(1, 0, 0, 1, 50 + 100 * (cell & 3), 50 + 100 * (cell >> 2));
      pen.fillStyle = "#eee";
      pen.beginPath();
      pen.arc(0, 0, 48, 0, 7);
      pen.fill();
      Object.assign(pen, { fillStyle: "#000", font: "30px sans-serif", textAlign: "center" });
      pen.fillText(at(cell >> 2, cell & 3)?.value ?? "", 0, 10);
    }
  }, 100);
}

const begin = Object.assign(document.getElementById("begin"), { hidden: !needsAClick });
begin.addEventListener("click", () => [spawn(), spawn()], { once: true });
if (!needsAClick) begin.click();
