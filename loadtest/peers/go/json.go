package main

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"io"
	"net/http"
	"strconv"
	"sync"
)

const maxBodyBytes = 1 << 20

var (
	jsonType    = []string{"application/json"}
	problemType = []string{"application/problem+json"}
	// The API leaves duplicate names and invalid UTF-8 unspecified, and skipping both checks is faster.
	jsonOptions = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	bufferPool  = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// encodedJSON is a response body that is already encoded.
type encodedJSON []byte

func acquireBuffer() *bytes.Buffer { return bufferPool.Get().(*bytes.Buffer) }

func releaseBuffer(buffer *bytes.Buffer) {
	if buffer.Cap() <= maxBodyBytes {
		buffer.Reset()
		bufferPool.Put(buffer)
	}
}

func writeJSON(w http.ResponseWriter, status int, contentType []string, response any) {
	body, isEncoded := response.(encodedJSON)
	if !isEncoded {
		buffer := acquireBuffer()
		defer releaseBuffer(buffer)
		if err := json.MarshalWrite(buffer, response, jsonOptions); err != nil {
			panic(err) // responses are plain structs
		}
		body = buffer.Bytes()
	}
	header := w.Header()
	header["Content-Type"] = contentType
	header["Content-Length"] = []string{strconv.Itoa(len(body))}
	w.WriteHeader(status)
	w.Write(body)
}

func readBody(r *http.Request, limit int64, destination *bytes.Buffer) error {
	if r.ContentLength <= limit {
		destination.Grow(int(r.ContentLength) + bytes.MinRead)
		size, err := destination.ReadFrom(io.LimitReader(r.Body, limit+1))
		if err != nil {
			return newBadRequest("bad_json", "the body is truncated")
		}
		if size <= limit {
			return nil
		}
	}
	return newProblem(http.StatusRequestEntityTooLarge, "body_too_large", "the body exceeds %d bytes", limit)
}

func readObject[T any](r *http.Request) (*T, error) {
	body := acquireBuffer()
	defer releaseBuffer(body)
	if err := readBody(r, maxBodyBytes, body); err != nil {
		return nil, err
	}
	var value *T
	if err := json.Unmarshal(body.Bytes(), &value, jsonOptions); err != nil || value == nil {
		return nil, newBadRequest("bad_json", "the body is not one JSON object with fields of the expected types")
	}
	return value, nil
}
