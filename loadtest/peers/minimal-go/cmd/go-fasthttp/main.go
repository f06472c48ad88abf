// A minimal server on fasthttp.
package main

import (
	"github.com/valyala/fasthttp"

	"storefront/minimal/internal/server"
)

func main() {
	httpServer := &fasthttp.Server{
		Handler:                       handleRequest,
		NoDefaultServerHeader:         true,
		DisableHeaderNamesNormalizing: true,
	}
	server.Run(httpServer.Serve)
}

func handleRequest(ctx *fasthttp.RequestCtx) {
	switch path := ctx.Path(); {
	case string(path) != "/health" && string(path) != "/ready":
		writeResponse(ctx, fasthttp.StatusNotFound, server.ProblemType, server.NotFoundBody)
	case ctx.IsGet() || ctx.IsHead():
		writeResponse(ctx, fasthttp.StatusOK, server.JSONType, server.HealthBody)
	default:
		ctx.Response.Header.Set(fasthttp.HeaderAllow, "GET, HEAD")
		writeResponse(ctx, fasthttp.StatusMethodNotAllowed, server.ProblemType, server.MethodNotAllowedBody)
	}
}

func writeResponse(ctx *fasthttp.RequestCtx, status int, contentType, body string) {
	ctx.SetStatusCode(status)
	ctx.SetContentType(contentType)
	ctx.SetBodyString(body)
}
