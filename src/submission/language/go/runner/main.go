// Lists and calls a Go submission's functions. docs/runners.md says what passes to and fro.
// Requests arrive on descriptor 3 and replies leave on 4, so the submission may print what it likes.
package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

const (
	theirFolder    = "/submission/"
	adaptersFolder = "/tilecheck/adapter/"
	stackBytes     = 8 << 20
	// Garbage is collected more often from here on, so that only live data meets the memory limit.
	heapBytes   = 700 << 20
	mostMessage = 400
	mostFrames  = 4
)

// A contractError says that the submission's types cannot hold the board. A trace would not help.
type contractError string

// A request has a fixed shape, and its strings need no escapes.
type request string

func (r request) after(key string) string {
	_, rest, _ := strings.Cut(string(r), `"`+key+`":`)
	return rest
}

func (r request) field(key string) string {
	rest := strings.TrimPrefix(r.after(key), `"`)
	return rest[:strings.IndexAny(rest, `",`)]
}

// cells gives those of the board, row after row.
func (r request) cells() []string {
	text, _, _ := strings.Cut(r.after("board"), "]]")
	items := strings.Split(text, ",")
	for at, item := range items {
		items[at] = strings.Trim(item, `[]"`)
	}
	return items
}

// describe gives a panic's value and the submission's own frames.
func describe(value any) string {
	text := fmt.Sprintf("panic: %.*s", mostMessage, fmt.Sprint(value))
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for shown, more := 0, true; more && shown < mostFrames; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.File, theirFolder) || strings.HasPrefix(frame.File, adaptersFolder) {
			name := frame.Function[strings.LastIndex(frame.Function, ".")+1:]
			text += "\n  at " + name + " (" + frame.File + ":" + strconv.Itoa(frame.Line) + ")"
			shown++
		}
	}
	return text
}

func replyTo(r request) (reply object) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case contractError:
			reply = object(nil).with("error", string(value)).with("breaks_contract", true)
		default:
			reply = object(nil).with("error", describe(value))
		}
	}()
	if r.field("id") == "0" {
		return listing()
	}
	return values(r)
}

func main() {
	debug.SetMaxStack(stackBytes)
	debug.SetMemoryLimit(heapBytes)
	requests := bufio.NewScanner(os.NewFile(3, "requests"))
	requests.Buffer(nil, 1<<24)
	replies := os.NewFile(4, "replies")
	nowhere, _ := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	// Collecting the first of these would close the descriptor to which a crash is reported.
	defer runtime.KeepAlive([]*os.File{os.Stderr, os.Stdout})
	for requests.Scan() {
		r := request(requests.Text())
		if r == "mute" {
			// The submission has printed a great deal.
			os.Stdout = nowhere
			os.Stderr = nowhere
			continue
		}
		id, _ := strconv.Atoi(r.field("id"))
		if _, err := replies.Write(append(replyTo(r).with("id", id), '\n')); err != nil {
			return
		}
	}
}
