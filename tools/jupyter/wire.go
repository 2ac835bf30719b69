// Package jupyter is a Jupyter kernel on labbook's own session, so that the
// chapters run in JupyterLab and VS Code as they do anywhere else.
//
// It speaks version 5.3 of the messaging protocol.
package jupyter

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"
)

const protocolVersion = "5.3"

// delimiter parts a message from the route that it came by.
const delimiter = "<IDS|MSG>"

// object is the content of a message that the kernel sends.
type object = map[string]any

// request is a message from a front end. Each kind fills some of Content.
type request struct {
	route  [][]byte
	raw    []byte // its header as it came, which replies quote
	Header struct {
		Type string `json:"msg_type"`
		Date string `json:"date"`
	}
	Metadata struct {
		CellID       string   `json:"cellId"`
		DeletedCells []string `json:"deletedCells"`
		// JupyterLab adds the cell's own metadata, in which other tools may have put anything.
		ID   any `json:"id"`
		Tags any `json:"tags"`
	}
	Content struct {
		Code        string `json:"code"`
		Silent      bool   `json:"silent"`
		StopOnError *bool  `json:"stop_on_error"`
		Cursor      int    `json:"cursor_pos"`
		Restart     bool   `json:"restart"`
	}
}

// runsCell reports whether r asks to run a cell of a notebook, and not a console's entry.
func (r *request) runsCell() bool {
	return r.Header.Type == "execute_request" && r.Metadata.CellID != ""
}

// tagged reports whether r's cell is known to carry a tag.
func (r *request) tagged(tag string) bool {
	tags, _ := r.Metadata.Tags.([]any)
	return slices.Contains(tags, any(tag))
}

// sent returns when r was sent, by the front end's clock, or zero if it does not say.
func (r *request) sent() time.Time {
	at, _ := time.Parse(time.RFC3339Nano, r.Header.Date)
	return at
}

// wire signs and checks the messages of one connection.
type wire struct {
	key     []byte
	session string
}

func (w wire) sign(parts [][]byte) []byte {
	mac := hmac.New(sha256.New, w.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (w wire) decode(frames [][]byte) (*request, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return string(frame) == delimiter })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("malformed message")
	}
	parts := frames[at+2 : at+6]
	if !hmac.Equal(frames[at+1], w.sign(parts)) {
		return nil, errors.New("wrong signature")
	}
	r := &request{route: frames[:at], raw: parts[0]}
	return r, errors.Join(json.Unmarshal(parts[0], &r.Header), json.Unmarshal(parts[2], &r.Metadata), json.Unmarshal(parts[3], &r.Content))
}

func (w wire) encode(route [][]byte, parent []byte, kind string, content object) [][]byte {
	// Both hold only strings, numbers, booleans and lists and maps of them.
	header, _ := json.Marshal(object{
		"msg_id": rand.Text(), "session": w.session, "username": "labbook", "msg_type": kind,
		"date": time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), "version": protocolVersion,
	})
	body, _ := json.Marshal(content)
	parts := [][]byte{header, parent, []byte("{}"), body}
	return slices.Concat(route, [][]byte{[]byte(delimiter), w.sign(parts)}, parts)
}
