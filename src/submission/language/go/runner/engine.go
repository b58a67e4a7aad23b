package main

import (
	"encoding/json"
	"reflect"
	"sort"
	"strings"

	submission "submission"
)

// The game that was made last.
var game reflect.Value

func listed(name string, function reflect.Type) object {
	parameters, size := []string{}, 0
	for at := 0; at < function.NumIn(); at++ {
		kind := "other"
		if t := function.In(at); isBoard(t) {
			kind, size = "board", fixedSize(t)
		} else if t.Kind() == reflect.String {
			kind = "direction"
		}
		parameters = append(parameters, kind)
	}
	entry := object{"key": name, "name": name, "parameters": parameters, "size": size}
	if function.IsVariadic() {
		entry["optional"] = 1
	}
	return entry
}

func listing() object {
	functions := []object{}
	for name, value := range submission.TilecheckFunctions {
		if function := reflect.ValueOf(value); function.Kind() == reflect.Func {
			functions = append(functions, listed(name, function.Type()))
		}
	}
	sort.Slice(functions, func(a, b int) bool { return functions[a]["key"].(string) < functions[b]["key"].(string) })
	declared := appendJSON(nil, reflect.ValueOf(submission.TilecheckDeclared), mostDepth)
	return object{"id": 0, "functions": functions, "declared": json.RawMessage(declared)}
}

func makesGame(function reflect.Type) bool {
	return function.NumIn() == 1 && isBoard(function.In(0)) && function.NumOut() > 0
}

// call gives the results, and the board that was passed, if one was.
func call(function reflect.Value, words []string, r request) (results []reflect.Value, board reflect.Value) {
	arguments := make([]reflect.Value, len(words))
	for at, word := range words {
		if word == "board" {
			board = reflect.New(function.Type().In(at)).Elem()
			fill(board, r.board)
			arguments[at] = board
		} else {
			arguments[at] = reflect.ValueOf(word).Convert(function.Type().In(at))
		}
	}
	return function.Call(arguments), board
}

// perform writes an action's values at once, since a game goes on changing its board.
func perform(text []byte, action string, r request) []byte {
	text = append(withComma(text), '[')
	var results []reflect.Value
	var board reflect.Value
	switch words := strings.Split(action, " "); words[0] {
	case "call":
		results, board = call(reflect.ValueOf(submission.TilecheckFunctions[words[1]]), words[2:], r)
	case "member":
		results, _ = call(game.MethodByName(words[1]), words[2:], r)
	case "has":
		if method := game.MethodByName(words[1]); method.IsValid() {
			return append(appendMarshalled(text, listed(words[1], method.Type())), ']')
		}
	default:
		newGame := reflect.ValueOf(submission.TilecheckDeclared).MapIndex(reflect.ValueOf("game"))
		made, _ := call(reflect.ValueOf(newGame.Interface()), []string{"board"}, r)
		game = made[0]
	}
	switch len(results) {
	case 0:
		text = append(text, "null"...)
	case 1:
		text = appendJSON(text, results[0], mostDepth)
	default:
		text = append(text, '[')
		for _, result := range results {
			text = appendJSON(withComma(text), result, mostDepth)
		}
		text = append(text, ']')
	}
	return append(appendJSON(append(text, ','), board, mostDepth), ']')
}
