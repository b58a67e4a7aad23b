package main

import (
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
	entry := object(nil).with("key", name).with("name", name).with("parameters", parameters).with("size", size)
	if function.IsVariadic() {
		entry = entry.with("optional", 1)
	}
	return entry
}

func listing() object {
	names := []string{}
	for name := range submission.TilecheckFunctions {
		names = append(names, name)
	}
	sort.Strings(names)
	functions := []object{}
	for _, name := range names {
		functions = append(functions, listed(name, reflect.TypeOf(submission.TilecheckFunctions[name])))
	}
	return object(nil).with("functions", functions).with("declared", submission.TilecheckDeclared)
}

func makesGame(function reflect.Type) bool {
	return function.NumIn() == 1 && isBoard(function.In(0)) && function.NumOut() > 0
}

// call gives the results, and the board that was passed, if one was.
func call(function reflect.Value, words []string, r request) (results []reflect.Value, board reflect.Value) {
	arguments := make([]reflect.Value, len(words))
	for at, word := range words {
		if word == "board" {
			board = r.board(function.Type().In(at))
			arguments[at] = board
		} else {
			arguments[at] = reflect.ValueOf(word).Convert(function.Type().In(at))
		}
	}
	return function.Call(arguments), board
}

// perform appends an action's values at once, since a game goes on changing its board.
func perform(json []byte, action string, r request) []byte {
	var results []reflect.Value
	var board reflect.Value
	switch words := strings.Split(action, " "); words[0] {
	case "call":
		results, board = call(reflect.ValueOf(submission.TilecheckFunctions[words[1]]), words[2:], r)
	case "member":
		results, _ = call(game.MethodByName(words[1]), words[2:], r)
	case "has":
		if method := game.MethodByName(words[1]); method.IsValid() {
			results = append(results, reflect.ValueOf(listed(words[1], method.Type())))
		}
	default:
		newGame := reflect.ValueOf(submission.TilecheckDeclared).MapIndex(reflect.ValueOf("game"))
		made, _ := call(reflect.ValueOf(newGame.Interface()), []string{"board"}, r)
		game = made[0]
	}
	json = append(json, '[')
	switch len(results) {
	case 0:
		json = append(json, "null"...)
	case 1:
		json = appendValue(json, results[0], mostDepth)
	default:
		json = appendList(json, len(results), func(at int) reflect.Value { return results[at] }, mostDepth)
	}
	return append(appendValue(append(json, ','), board, mostDepth), ']')
}

func values(r request) object {
	json := []byte(`{"values":[`)
	for at, action := range strings.Split(strings.TrimSuffix(r.field("do"), ";"), ";") {
		if at > 0 {
			json = append(json, ',')
		}
		json = perform(json, action, r)
	}
	return append(json, "]}"...)
}
