// A minimal server on net/http and httprouter.
package main

import (
	"io"
	"net"
	"net/http"

	"github.com/julienschmidt/httprouter"

	"storefront/minimal/internal/server"
)

func main() {
	router := &httprouter.Router{
		HandleMethodNotAllowed: true,
		NotFound:               newHandler(http.StatusNotFound, server.ProblemType, server.NotFoundBody),
		MethodNotAllowed:       newHandler(http.StatusMethodNotAllowed, server.ProblemType, server.MethodNotAllowedBody),
	}
	healthHandler := newHandler(http.StatusOK, server.JSONType, server.HealthBody)
	for _, path := range []string{"/health", "/ready"} {
		router.Handler(http.MethodGet, path, healthHandler)
		router.Handler(http.MethodHead, path, healthHandler)
	}
	server.Run(func(listener net.Listener) error { return http.Serve(listener, router) })
}

func newHandler(status int, contentType, body string) http.Handler {
	headerValue := []string{contentType} // allocated once, whereas Header.Set allocates for each response
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = headerValue
		w.WriteHeader(status)
		io.WriteString(w, body)
	})
}
