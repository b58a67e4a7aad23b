package main

import (
	"encoding/json"
	"fmt"
	"reflect"
)

const (
	mostText = 1000
	// A value may hold itself.
	mostDepth = 5
)

type object = map[string]any

// plain copies a value into what JSON can hold, private fields too.
func plain(value reflect.Value, depth int) any {
	switch kind := value.Kind(); {
	case !value.IsValid() || depth == 0 || kind == reflect.Interface && value.Type().Name() == "error":
		return nil
	case value.CanInt():
		return value.Int()
	case value.CanUint():
		return value.Uint()
	case value.CanFloat():
		return value.Float()
	case kind == reflect.Bool:
		return value.Bool()
	case kind == reflect.Func:
		return makesGame(value.Type())
	case kind == reflect.Pointer || kind == reflect.Interface:
		return plain(value.Elem(), depth)
	case isList(value.Type()):
		items := make([]any, value.Len())
		for at := range items {
			items[at] = plain(value.Index(at), depth-1)
		}
		return items
	case kind == reflect.Struct:
		fields := object{"#type": value.Type().Name()}
		for at := 0; at < value.NumField(); at++ {
			fields[value.Type().Field(at).Name] = plain(value.Field(at), depth-1)
		}
		return fields
	case kind == reflect.Map:
		fields := object{}
		for _, key := range value.MapKeys() {
			fields[key.String()] = plain(value.MapIndex(key), depth-1)
		}
		return fields
	case len(value.String()) > mostText:
		return value.String()[:mostText]
	default:
		return value.String()
	}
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

// fill puts a board, a row or a cell of the request in a type that isBoard accepts.
func fill(target reflect.Value, value any) {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch value := value.(type) {
	case []any:
		if target.Kind() == reflect.Slice {
			target.Set(reflect.MakeSlice(target.Type(), len(value), len(value)))
		} else if target.Len() != len(value) {
			panic(contractError(fmt.Sprintf("its board is of size %d, and not %d", target.Len(), len(value))))
		}
		for at, item := range value {
			fill(target.Index(at), item)
		}
	default:
		// A tile is a power of two, which a float holds exactly.
		cell := reflect.ValueOf(value)
		if !cell.CanConvert(target.Type()) || cell.Convert(target.Type()).Convert(cell.Type()).Interface() != value {
			text, _ := json.Marshal(value)
			panic(contractError(fmt.Sprintf("a cell of type %s cannot hold %s", target.Type(), text)))
		}
		target.Set(cell.Convert(target.Type()))
	}
}
