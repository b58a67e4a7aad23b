package main

import (
	"reflect"
	"strconv"
)

const (
	mostText = 1000
	// A value may hold itself.
	mostDepth = 5
)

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
	return append(appendValue(o, reflect.ValueOf(value), mostDepth), '}')
}

func appendValue(json []byte, value reflect.Value, depth int) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid() || depth == 0:
		return append(json, "null"...)
	case value.CanInt():
		return strconv.AppendInt(json, value.Int(), 10)
	case value.CanUint():
		return strconv.AppendUint(json, value.Uint(), 10)
	case value.CanFloat():
		return strconv.AppendFloat(json, value.Float(), 'f', -1, 64)
	case kind == reflect.Bool:
		return strconv.AppendBool(json, value.Bool())
	case kind == reflect.Func:
		return strconv.AppendBool(json, makesGame(value.Type()))
	case kind == reflect.Interface && value.Type().Name() == "error":
		return append(json, "null"...)
	case kind == reflect.Pointer || kind == reflect.Interface:
		return appendValue(json, value.Elem(), depth)
	case value.Type() == reflect.TypeOf(object(nil)):
		return append(json, value.Bytes()...)
	case isList(value.Type()):
		return appendList(json, value.Len(), value.Index, depth)
	case kind == reflect.Struct:
		json = appendText(append(json, `{"#type":`...), value.Type().Name())
		for at := 0; at < value.NumField(); at++ {
			json = append(appendText(append(json, ','), value.Type().Field(at).Name), ':')
			json = appendValue(json, value.Field(at), depth-1)
		}
		return append(json, '}')
	case kind == reflect.Map:
		json = append(json, '{')
		for at, key := range value.MapKeys() {
			if at > 0 {
				json = append(json, ',')
			}
			json = appendValue(append(appendText(json, key.String()), ':'), value.MapIndex(key), depth-1)
		}
		return append(json, '}')
	default:
		return appendText(json, value.String())
	}
}

func appendList(json []byte, length int, item func(int) reflect.Value, depth int) []byte {
	json = append(json, '[')
	for at := 0; at < length; at++ {
		if at > 0 {
			json = append(json, ',')
		}
		json = appendValue(json, item(at), depth-1)
	}
	return append(json, ']')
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

// board gives the board that is asked about, in a type that isBoard accepts.
func (r request) board(t reflect.Type) reflect.Value {
	cells := r.cells()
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
			panic(contractError("its board is of size " + strconv.Itoa(target.Len()) + ", and not " + strconv.Itoa(size)))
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
