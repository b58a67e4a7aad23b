package main

import (
	"fmt"
	"reflect"
	"sort"
)

const declaration = `TILECHECK looks like map[string]any{"sizes": []int{4}, "max_tile": 32768, ` +
	`"spawns_on_move": true, "ends_at_win": true, "fours": 0.1, "game": NewGame}`

// The optional methods of a game, by the protocol's names for them.
var optional = map[string]string{
	"spawn": "Spawn", "is_full": "IsFull", "has_moves_left": "HasMovesLeft", "won": "Won",
}

// An engine answers with a plain function where there is one, and otherwise with a new game.
// The queries that have panicked or changed the board. A game is played without them.
var harmful = map[string]bool{}

type engine struct {
	isExam    bool
	functions map[string]reflect.Value
	newGame   reflect.Value
	// The index of each method of the game.
	methods map[string]int
}

func takesBoard(function reflect.Value, parameters int) bool {
	return function.Kind() == reflect.Func && function.Type().NumIn() == parameters &&
		isBoard(function.Type().In(0))
}

// load gives the reply to hello.
func (e *engine) load(contract map[string]any, profile string) object {
	e.isExam = profile == "exam"
	e.functions = map[string]reflect.Value{}
	if move := reflect.ValueOf(contract["move"]); move.IsValid() {
		if !takesBoard(move, 2) || move.Type().In(1).Kind() != reflect.String {
			panic(contractError("the move must take rows of cells and a string, and is a " + move.Type().String()))
		}
		e.functions["move"] = move
	}
	reply := e.declare(object(nil).with("protocol", 1), contract["declared"])
	abilities := []string{}
	for op, method := range optional {
		// A helper of the same name that takes something else is not an offer.
		if function := reflect.ValueOf(contract[op]); takesBoard(function, 1) {
			e.functions[op] = function
		}
		if e.functions[op].IsValid() || e.has(method) {
			abilities = append(abilities, op)
		}
	}
	if e.newGame.IsValid() {
		abilities = append(abilities, "play")
		if e.functions["spawn"].IsValid() && !e.has("Spawn") {
			panic(contractError("the package has Spawn(board), so its game needs Spawn() too"))
		}
	}
	if declared, _ := contract["declared"].(map[string]any); declared["spawns_on_move"] == true {
		abilities = append(abilities, "spawns_on_move")
	}
	sort.Strings(abilities)
	return reply.with("abilities", abilities)
}

func (e *engine) declare(reply object, declarations any) object {
	declared, isMap := declarations.(map[string]any)
	if declarations != nil && !isMap {
		panic(declarationError(declaration))
	}
	for key, value := range declared {
		switch key {
		case "sizes", "max_tile", "goal", "ends_at_win", "fours":
			reply = reply.with(key, value)
		case "game":
			e.loadGame(reflect.ValueOf(value))
		case "spawns_on_move":
		default:
			panic(declarationError(declaration + ", and has no " + key))
		}
	}
	return reply
}

func (e *engine) loadGame(newGame reflect.Value) {
	const form = "the game is a function that takes the board, and returns a value with the methods Rows() and Move(direction string)"
	if !takesBoard(newGame, 1) || newGame.Type().NumOut() != 1 {
		panic(contractError(form))
	}
	e.newGame = newGame
	e.methods = map[string]int{}
	game := newGame.Type().Out(0)
	receivers := 1
	if game.Kind() == reflect.Interface {
		receivers = 0
	}
	for at := 0; at < game.NumMethod(); at++ {
		method := game.Method(at)
		parameters := method.Type.NumIn() - receivers
		takesDirection := parameters == 1 && method.Type.In(receivers).Kind() == reflect.String
		if method.Name == "Move" && takesDirection || method.Name != "Move" && parameters == 0 {
			e.methods[method.Name] = at
		}
	}
	if !e.has("Rows") || !e.has("Move") {
		panic(contractError(form))
	}
}

func (e *engine) has(method string) bool {
	_, found := e.methods[method]
	return found
}

func (e *engine) answer(r request) object {
	op := r.field("op")
	function, found := e.functions[op]
	if !found {
		board := r.board(e.newGame.Type().In(0))
		return e.askGame(e.newGame.Call([]reflect.Value{board})[0], r)
	}
	board := r.board(function.Type().In(0))
	arguments := []reflect.Value{board}
	if op == "move" {
		arguments = append(arguments, reflect.ValueOf(r.field("direction")).Convert(function.Type().In(1)))
	}
	var reply object
	for _, result := range function.Call(arguments) {
		switch {
		case isBoard(result.Type()):
			board = result
		case e.isExam || op == "spawn":
		case op != "move":
			reply = reply.with("answer", result.Interface())
		case result.Kind() == reflect.Bool:
			reply = reply.with("moved", result.Interface())
		case isInteger(result.Type()):
			reply = reply.with("score", result.Interface())
		case result.Kind() == reflect.Struct:
			panic(contractError("return any of the board, the score and whether it moved, not a " + result.Type().String()))
		}
	}
	return reply.with("board", board.Interface())
}

// call gives the first result of one of the game's methods, or nil if there is no such thing.
func (e *engine) call(game reflect.Value, method string) any {
	if at, found := e.methods[method]; found {
		if results := game.Method(at).Call(nil); len(results) > 0 {
			return results[0].Interface()
		}
	}
	return nil
}

func (e *engine) score(game reflect.Value) int64 {
	return reflect.ValueOf(e.call(game, "Score")).Convert(reflect.TypeOf(int64(0))).Int()
}

// take gives whether a move changed the board, if the game says so, and otherwise nil.
func (e *engine) take(game reflect.Value, step string) any {
	switch step {
	case "spawn":
		e.call(game, "Spawn")
	case "reset":
		e.call(game, "Reset")
	default:
		move := game.Method(e.methods["Move"])
		results := move.Call([]reflect.Value{reflect.ValueOf(step).Convert(move.Type().In(0))})
		if len(results) == 1 && results[0].Kind() == reflect.Bool {
			return results[0].Bool()
		}
	}
	return nil
}

func (e *engine) state(game reflect.Value) object {
	state := object(nil).with("board", e.call(game, "Rows"))
	state = state.with("score", e.call(game, "Score")).with("moves", e.call(game, "Moves"))
	for _, query := range []string{"won", "has_moves_left"} {
		if !harmful[query] {
			state = state.with(query, e.call(game, optional[query]))
		}
	}
	return state
}

func (e *engine) askGame(game reflect.Value, r request) object {
	var reply object
	switch op := r.field("op"); {
	case op == "play":
		states := []object{e.state(game)}
		for _, step := range r.list("steps", "]") {
			if step == "reset" && !e.has("Reset") {
				break
			}
			e.take(game, step)
			states = append(states, e.state(game))
		}
		return reply.with("states", states)
	case op == "move" && e.has("Score"):
		before := e.score(game)
		reply = reply.with("moved", e.take(game, r.field("direction")))
		reply = reply.with("score", e.score(game)-before)
	case op == "move":
		reply = reply.with("moved", e.take(game, r.field("direction")))
	case op == "spawn":
		e.take(game, op)
	default:
		wasHarmful, before := harmful[op], fmt.Sprint(e.call(game, "Rows"))
		harmful[op] = true
		reply = reply.with("answer", e.call(game, optional[op]))
		harmful[op] = wasHarmful || fmt.Sprint(e.call(game, "Rows")) != before
	}
	return reply.with("board", e.call(game, "Rows"))
}
