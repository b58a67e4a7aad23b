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

type request struct {
	ID    int
	Do    string
	Board any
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
			reply = object{"error": value, "breaks_contract": true}
		default:
			reply = object{"error": describe(value)}
		}
	}()
	if r.ID == 0 {
		return listing()
	}
	var values [][2]any
	for _, action := range strings.Split(strings.TrimSuffix(r.Do, ";"), ";") {
		values = append(values, perform(action, r))
	}
	return object{"values": values}
}

func main() {
	debug.SetMaxStack(stackBytes)
	debug.SetMemoryLimit(heapBytes)
	requests := bufio.NewScanner(os.NewFile(3, "requests"))
	requests.Buffer(nil, 1<<24)
	replies := json.NewEncoder(os.NewFile(4, "replies"))
	nowhere, _ := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	// Collecting the first of these would close the descriptor to which a crash is reported.
	defer runtime.KeepAlive([]*os.File{os.Stderr, os.Stdout})
	for requests.Scan() {
		if requests.Text() == "mute" {
			// The submission has printed a great deal.
			os.Stdout = nowhere
			os.Stderr = nowhere
			continue
		}
		var r request
		if json.Unmarshal(requests.Bytes(), &r) != nil {
			return
		}
		reply := replyTo(r)
		reply["id"] = r.ID
		// JSON has no NaN.
		if err := replies.Encode(reply); err != nil {
			_ = replies.Encode(object{"id": r.ID, "error": err.Error(), "breaks_contract": true})
		}
	}
}
