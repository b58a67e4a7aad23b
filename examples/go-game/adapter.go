// tilecheck grade examples/go-game/game --profile classic --adapter examples/go-game/adapter.go

package game

var TILECHECK = map[string]any{"sizes": []int{4}, "game": tilecheckLoad}

// Score, Moves, HasMovesLeft, IsFull, Won and Reset already have the contract's names.
type tilecheckGame struct{ *Game }

func tilecheckLoad(rows [Side][Side]int) tilecheckGame { return tilecheckGame{&Game{cells: rows}} }

func (g tilecheckGame) Rows() [Side][Side]int { return g.cells }

func (g tilecheckGame) Spawn() { g.PlaceRandom() }

func (g tilecheckGame) Move(direction string) bool {
	return g.Shift(map[string]Direction{"up": North, "right": East, "down": South, "left": West}[direction])
}
