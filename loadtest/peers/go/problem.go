package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"
)

// problem is an error that is returned to the client as an RFC 9457 document.
type problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	Code   string `json:"code"`
}

func (p *problem) Error() string { return p.Detail }

func newProblem(status int, code, format string, args ...any) error {
	return &problem{http.StatusText(status), status, fmt.Sprintf(format, args...), code}
}

func newBadRequest(code, format string, args ...any) error {
	return newProblem(http.StatusBadRequest, code, format, args...)
}

func writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := &problem{"Internal Server Error", http.StatusInternalServerError, "the request failed", "internal"}
	errors.As(err, &p)
	switch p.Status {
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	case http.StatusRequestEntityTooLarge:
		// Drain the body: closing now would reset the connection before the client reads the 413 response.
		control := http.NewResponseController(w)
		control.EnableFullDuplex()
		w.Header().Set("Connection", "close")
		defer func() {
			control.Flush()
			control.SetReadDeadline(time.Now().Add(5 * time.Second))
			io.Copy(io.Discard, r.Body)
		}()
	}
	writeJSON(w, p.Status, problemType, p)
}
