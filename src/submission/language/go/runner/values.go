package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

const (
	mostText = 1000
	// A value may hold itself.
	mostDepth = 5
)

type object = map[string]any

// appendJSON writes a value as it is now, private fields too.
func appendJSON(text []byte, value reflect.Value, depth int) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid() || depth == 0 || kind == reflect.Interface && value.Type().Name() == "error":
		return append(text, "null"...)
	case value.CanInt():
		return strconv.AppendInt(text, value.Int(), 10)
	case value.CanUint():
		return strconv.AppendUint(text, value.Uint(), 10)
	case value.CanFloat():
		return appendMarshalled(text, value.Float())
	case kind == reflect.Bool:
		return strconv.AppendBool(text, value.Bool())
	case kind == reflect.Func:
		return strconv.AppendBool(text, makesGame(value.Type()))
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendJSON(text, value.Elem(), depth)
	case kind == reflect.Array || kind == reflect.Slice:
		text = append(text, '[')
		for at := 0; at < value.Len(); at++ {
			text = appendJSON(withComma(text), value.Index(at), depth-1)
		}
		return append(text, ']')
	case kind == reflect.Struct:
		text = appendText(append(text, `{"#type":`...), value.Type().Name())
		for at := 0; at < value.NumField(); at++ {
			text = appendField(text, value.Type().Field(at).Name, value.Field(at), depth)
		}
		return append(text, '}')
	case kind == reflect.Map:
		text = append(text, '{')
		for _, key := range value.MapKeys() {
			text = appendField(text, key.String(), value.MapIndex(key), depth)
		}
		return append(text, '}')
	default:
		return appendText(text, value.String())
	}
}

func withComma(text []byte) []byte {
	if last := text[len(text)-1]; last == '[' || last == '{' {
		return text
	}
	return append(text, ',')
}

func appendField(text []byte, name string, value reflect.Value, depth int) []byte {
	return appendJSON(append(appendText(withComma(text), name), ':'), value, depth-1)
}

func appendText(text []byte, words string) []byte {
	if len(words) > mostText {
		words = words[:mostText]
	}
	// The exam's cells need no escapes, and there are a great many of them.
	if strings.Trim(words, "0123456789abcdefx") == "" {
		return append(append(append(text, '"'), words...), '"')
	}
	return appendMarshalled(text, words)
}

func appendMarshalled(text []byte, value any) []byte {
	marshalled, err := json.Marshal(value)
	if err != nil {
		// JSON has no NaN.
		panic(contractError(err.Error()))
	}
	return append(text, marshalled...)
}

func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Array || t.Kind() == reflect.Slice
}

// isBoard accepts arrays or slices of rows, and pointers to them.
func isBoard(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !isList(t) || !isList(t.Elem()) {
		return false
	}
	cell := reflect.Zero(t.Elem().Elem())
	return cell.CanInt() || cell.CanUint() || cell.Kind() == reflect.String
}

// fixedSize gives the one size that a type of board can hold, or 0 for any.
func fixedSize(t reflect.Type) int {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Array {
		return t.Len()
	}
	return 0
}

// fill puts the request's board, as its text, in a type that isBoard accepts.
func fill(board reflect.Value, text string) {
	if board.Kind() == reflect.Pointer {
		board.Set(reflect.New(board.Type().Elem()))
		board = board.Elem()
	}
	rows := strings.Split(text, "],[")
	resize(board, len(rows))
	for r, cells := range rows {
		row := board.Index(r)
		resize(row, len(rows))
		for c := range rows {
			var cell string
			cell, cells, _ = strings.Cut(cells, ",")
			set(row.Index(c), cell)
		}
	}
}

func resize(list reflect.Value, size int) {
	if list.Kind() == reflect.Slice {
		list.Set(reflect.MakeSlice(list.Type(), size, size))
	} else if list.Len() != size {
		panic(contractError(fmt.Sprintf("its board is of size %d, and not %d", list.Len(), size)))
	}
}

func set(cell reflect.Value, text string) {
	if text[0] == '"' && cell.Kind() == reflect.String {
		cell.SetString(strings.Trim(text, `"`))
		return
	}
	number, err := strconv.ParseInt(text, 10, 64)
	switch {
	case err == nil && cell.CanInt() && !cell.OverflowInt(number):
		cell.SetInt(number)
	case err == nil && cell.CanUint() && !cell.OverflowUint(uint64(number)):
		cell.SetUint(uint64(number))
	default:
		panic(contractError(fmt.Sprintf("a cell of type %s cannot hold %s", cell.Type(), text)))
	}
}
