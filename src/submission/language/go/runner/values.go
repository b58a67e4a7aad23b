package main

import (
	"reflect"
	"strconv"
)

const mostText = 1000

// An object is the JSON text of one, or is empty.
type object []byte

// with adds a field, unless the value is nil.
func (o object) with(key string, value any) object {
	if value == nil {
		return o
	}
	if len(o) == 0 {
		o = append(make(object, 0, 128), '{')
	} else {
		o[len(o)-1] = ','
	}
	o = append(appendText(o, key), ':')
	return append(appendValue(o, reflect.ValueOf(value)), '}')
}

func appendValue(json []byte, value reflect.Value) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid():
		return append(json, "null"...)
	case value.CanInt():
		return strconv.AppendInt(json, value.Int(), 10)
	case value.CanUint():
		return strconv.AppendUint(json, value.Uint(), 10)
	case value.CanFloat():
		return strconv.AppendFloat(json, value.Float(), 'f', -1, 64)
	case kind == reflect.Bool:
		return strconv.AppendBool(json, value.Bool())
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendValue(json, value.Elem())
	case value.Type() == reflect.TypeOf(object(nil)):
		return append(json, value.Bytes()...)
	case isList(value.Type()):
		json = append(json, '[')
		for at := 0; at < value.Len(); at++ {
			if at > 0 {
				json = append(json, ',')
			}
			json = appendValue(json, value.Index(at))
		}
		return append(json, ']')
	default:
		return appendText(json, value.String())
	}
}

func appendText(json []byte, text string) []byte {
	json = append(json, '"')
	for at, c := range text {
		if at > mostText {
			break
		}
		if c < ' ' || c == '"' || c == '\\' {
			json = append(json, `\u`+strconv.FormatInt(0x10000|int64(c), 16)[1:]...)
		} else {
			json = append(json, string(c)...)
		}
	}
	return append(json, '"')
}

func isList(t reflect.Type) bool {
	return t.Kind() == reflect.Array || t.Kind() == reflect.Slice
}

func isInteger(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint()
}

// isBoard accepts arrays or slices of rows, and pointers to them.
func isBoard(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !isList(t) || !isList(t.Elem()) {
		return false
	}
	cell := t.Elem().Elem()
	return isInteger(cell) || cell.Kind() == reflect.String
}

// board gives the board that is asked about, in a type that isBoard accepts.
func (r request) board(t reflect.Type) reflect.Value {
	cells := r.list("board", "]]")
	size := 0
	for size*size < len(cells) {
		size++
	}
	board := reflect.New(t).Elem()
	fill(board, cells, size)
	return board
}

func fill(target reflect.Value, cells []string, size int) {
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		fill(target.Elem(), cells, size)
	case reflect.Array, reflect.Slice:
		if target.Kind() == reflect.Slice {
			target.Set(reflect.MakeSlice(target.Type(), size, size))
		} else if target.Len() != size {
			panic(contractError("its board is of size " + strconv.Itoa(target.Len()) + "; declare sizes"))
		}
		for at, each := 0, len(cells)/size; at < size; at++ {
			fill(target.Index(at), cells[at*each:(at+1)*each], size)
		}
	case reflect.String:
		target.SetString(cells[0])
	default:
		tile, err := strconv.ParseInt(cells[0], 10, 64)
		switch {
		case err == nil && target.CanInt() && !target.OverflowInt(tile):
			target.SetInt(tile)
		case err == nil && target.CanUint() && !target.OverflowUint(uint64(tile)):
			target.SetUint(uint64(tile))
		default:
			panic(contractError("a cell of type " + target.Type().String() + " cannot hold " + cells[0]))
		}
	}
}
