// Grade it with: tilecheck grade engine.go --profile classic
//
// Replace each body with a call into your own engine. Only Move is required: delete any other
// function that your engine lacks. A board is rows from the top, with 0 for a blank.
package engine

import (
	"math/rand"
	"strconv"
)

// TILECHECK may declare "sizes", "max_tile", "spawns_on_move", "goal", "ends_at_win" and "fours". To have
// whole games checked too, add "game": NewGame, where NewGame(board) returns a value with Rows() and
// Move(direction), and any of Score(), Moves(), Spawn(), Reset(), Won() and HasMovesLeft().
var TILECHECK = map[string]any{}

// Move slides the tiles "left", "right", "up" or "down". Both results are optional.
func Move(board [][]int, direction string) (score int, moved bool) {
	for line := range board {
		cell := func(steps int) *int {
			if direction == "right" || direction == "down" {
				steps = len(board) - 1 - steps
			}
			if direction == "left" || direction == "right" {
				return &board[line][steps]
			}
			return &board[steps][line]
		}
		placed, waiting := 0, 0
		for steps := range board {
			tile := *cell(steps)
			*cell(steps) = 0
			if tile != 0 && tile == waiting {
				*cell(placed - 1) += tile
				score += 2 * tile
				moved = true
				waiting = 0
			} else if tile != 0 {
				*cell(placed) = tile
				moved = moved || placed != steps
				placed++
				waiting = tile
			}
		}
	}
	return score, moved
}

func blanks(board [][]int) []*int {
	var found []*int
	for _, row := range board {
		for column := range row {
			if row[column] == 0 {
				found = append(found, &row[column])
			}
		}
	}
	return found
}

// Spawn adds one tile.
func Spawn(board [][]int) {
	tile := 2
	if rand.Intn(10) == 0 {
		tile = 4
	}
	places := blanks(board)
	*places[rand.Intn(len(places))] = tile
}

// IsFull says whether no blank is left.
func IsFull(board [][]int) bool {
	return len(blanks(board)) == 0
}

// HasMovesLeft says whether the game can go on.
func HasMovesLeft(board [][]int) bool {
	for r, row := range board {
		for c, tile := range row {
			if tile == 0 || r > 0 && board[r-1][c] == tile || c > 0 && row[c-1] == tile {
				return true
			}
		}
	}
	return false
}

// Won says whether a tile has reached 2048.
func Won(board [][]int) bool {
	for _, row := range board {
		for _, tile := range row {
			if tile >= 2048 {
				return true
			}
		}
	}
	return false
}

// Move0x800 is for the exam profile, whose cells are "", "0x1", "0x2" and so on.
func Move0x800(g [][]string, direction string) {
	board := make([][]int, len(g))
	for r, row := range g {
		for _, cell := range row {
			tile, _ := strconv.ParseInt(cell, 0, 0)
			board[r] = append(board[r], int(tile))
		}
	}
	Move(board, direction)
	for r, row := range board {
		for c, tile := range row {
			g[r][c] = ""
			if tile != 0 {
				g[r][c] = "0x" + strconv.FormatInt(int64(tile), 16)
			}
		}
	}
}
