package server

// Content types and bodies of the responses.
const (
	JSONType    = "application/json"
	ProblemType = "application/problem+json"

	HealthBody           = `{"status":"ok"}`
	NotFoundBody         = `{"title":"Not Found","status":404,"detail":"no route matches the request path","code":"not_found"}`
	MethodNotAllowedBody = `{"title":"Method Not Allowed","status":405,"detail":"this route allows only GET","code":"method_not_allowed"}`
)
