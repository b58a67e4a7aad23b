// A tilecheck adapter. It joins the submission's package, whatever that is called, so it can set a
// private board.
// The submission defines:
//   (nothing was found)

package game

// It may also declare "max_tile", "spawns_on_move", "goal", "ends_at_win" and "fours". To have whole games
// checked, add "game": load, where load(board [][]int) returns a value with Rows() and
// Move(direction string), and any of Score(), Moves(), Spawn(), Reset(), IsFull(), HasMovesLeft(), Won().
var TILECHECK = map[string]any{"sizes": []int{4}}

// The board is rows from the top, with 0 for a blank. The direction is "left", "right", "up" or
// "down". To have them checked, also return the score (an int) and whether it moved (a bool).
func tilecheckMove(board [4][4]int, direction string) [4][4]int {
	panic("load the board into the engine, move it, and return the result")
}

// Each of these is checked if it is defined:
// func tilecheckSpawn(board *[4][4]int)
// func tilecheckIsFull(board [4][4]int) bool, and likewise tilecheckHasMovesLeft and tilecheckWon

// For the exam profile, define this in place of all the above:
// func tilecheckMove0x800(g [][]string, direction string)
