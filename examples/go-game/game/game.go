// Package game plays 2048 on a board that it keeps to itself.
package game

import "math/rand"

// Side is the length of a row.
const Side = 4

// A Direction is the way in which the tiles slide.
type Direction int

// The directions, clockwise.
const (
	North Direction = iota
	East
	South
	West
)

// A Game is a board, with its score and its count of moves.
type Game struct {
	cells [Side][Side]int
	score int
	moves int
}

// cell gives the place in a line that is so many steps from the wall that the tiles slide to.
func (g *Game) cell(way Direction, line, steps int) *int {
	if way == East || way == South {
		steps = Side - 1 - steps
	}
	if way == East || way == West {
		return &g.cells[line][steps]
	}
	return &g.cells[steps][line]
}

// Shift slides and merges the tiles, and says whether any moved.
func (g *Game) Shift(way Direction) bool {
	before := g.cells
	for line := 0; line < Side; line++ {
		placed, waiting := 0, 0
		for steps := 0; steps < Side; steps++ {
			tile := *g.cell(way, line, steps)
			*g.cell(way, line, steps) = 0
			if tile != 0 && tile == waiting {
				*g.cell(way, line, placed-1) += tile
				g.score += 2 * tile
				waiting = 0
			} else if tile != 0 {
				*g.cell(way, line, placed) = tile
				placed++
				waiting = tile
			}
		}
	}
	if g.cells == before {
		return false
	}
	g.moves++
	return true
}

func (g *Game) blanks() []*int {
	var blanks []*int
	for row := range g.cells {
		for column := range g.cells[row] {
			if g.cells[row][column] == 0 {
				blanks = append(blanks, &g.cells[row][column])
			}
		}
	}
	return blanks
}

// PlaceRandom adds a tile on a blank, if there is one.
func (g *Game) PlaceRandom() {
	tile := 2
	if rand.Intn(10) == 0 {
		tile = 4
	}
	if blanks := g.blanks(); len(blanks) > 0 {
		*blanks[rand.Intn(len(blanks))] = tile
	}
}

// Score is the sum of all the tiles that merges have made.
func (g *Game) Score() int { return g.score }

// Moves counts the shifts that moved a tile.
func (g *Game) Moves() int { return g.moves }

// IsFull says whether no blank is left.
func (g *Game) IsFull() bool { return len(g.blanks()) == 0 }

// HasMovesLeft says whether the game can go on.
func (g *Game) HasMovesLeft() bool {
	trial := *g
	return !g.IsFull() || trial.Shift(North) || trial.Shift(West)
}

// Won says whether a tile has reached 2048.
func (g *Game) Won() bool {
	for _, row := range g.cells {
		for _, tile := range row {
			if tile >= 2048 {
				return true
			}
		}
	}
	return false
}

// Reset starts a new game, with two tiles.
func (g *Game) Reset() {
	*g = Game{}
	g.PlaceRandom()
	g.PlaceRandom()
}
