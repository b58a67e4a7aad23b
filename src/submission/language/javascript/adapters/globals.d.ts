// What the runner gives an adapter. This file is only for the type checker.

declare const submission: any;
declare const Lacking: ErrorConstructor;
declare const tilecheck: { Tiles: typeof import("../tilecheck_tiles.mjs").Tiles; standIn: any };
