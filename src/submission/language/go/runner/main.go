// Lists and calls a Go submission's functions. docs/runners.md says what passes to and fro.
// Requests arrive on descriptor 3 and replies leave on 4, so the submission may print what it likes.
package main

import (
	"bufio"
	"encoding/json"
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

// A request's board is its text within the outer brackets.
type request struct{ id, actions, board string }

// Requests have a fixed shape, and their strings need no escapes.
func parse(line string) request {
	between := func(start, end string) string {
		_, rest, _ := strings.Cut(line, start)
		text, _, _ := strings.Cut(rest, end)
		return text
	}
	return request{between(`"id":`, ","), between(`"do":"`, `;"`), between("[[", "]]")}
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

func replyTo(r request, buffer []byte) (reply []byte) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case contractError:
			reply = appendMarshalled(buffer, object{"id": json.Number(r.id), "error": value, "breaks_contract": true})
		default:
			reply = appendMarshalled(buffer, object{"id": json.Number(r.id), "error": describe(value)})
		}
	}()
	if r.id == "0" {
		return appendMarshalled(buffer, listing())
	}
	reply = append(buffer, `{"id":`+r.id+`,"values":[`...)
	for _, action := range strings.Split(r.actions, ";") {
		reply = perform(reply, action, r)
	}
	return append(reply, "]}"...)
}

func main() {
	debug.SetMaxStack(stackBytes)
	debug.SetMemoryLimit(heapBytes)
	requests := bufio.NewScanner(os.NewFile(3, "requests"))
	requests.Buffer(nil, 1<<24)
	replies := os.NewFile(4, "replies")
	var reply []byte
	nowhere, _ := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	// Collecting the first of these would close the descriptor to which a crash is reported.
	defer runtime.KeepAlive([]*os.File{os.Stderr, os.Stdout})
	for requests.Scan() {
		line := requests.Text()
		if line == "mute" {
			// The submission has printed a great deal.
			os.Stdout = nowhere
			os.Stderr = nowhere
			continue
		}
		reply = append(replyTo(parse(line), reply[:0]), '\n')
		if _, err := replies.Write(reply); err != nil {
			return
		}
	}
}
