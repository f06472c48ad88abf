import { errorCodes, type FastifyReply, type FastifyRequest } from "fastify";
import { Problem } from "./problem.ts";

export function handleError(error: Error, request: FastifyRequest, reply: FastifyReply): void {
  const problem = convertToProblem(error, request, reply);
  if (problem.status === 503) reply.header("retry-after", "1");
  // Drain the body: closing now would reset the connection before the client reads the 413 response.
  if (problem.status === 413) reply.removeHeader("connection");
  reply.code(problem.status).type("application/problem+json").send(problem.toDocument());
}

/** Fastify does not distinguish an unknown path from a known path with another method. */
function createRoutingProblem(request: FastifyRequest, reply: FastifyReply): Problem {
  const allowedMethod = (["GET", "POST"] as const).find(
    (method) => method !== request.method && request.server.findRoute({ method, url: request.url }),
  );
  if (!allowedMethod) return new Problem(404, "not_found", "no route matches the request path");
  reply.header("allow", allowedMethod);
  return new Problem(405, "method_not_allowed", `this route allows only ${allowedMethod}`);
}

function convertToProblem(error: Error, request: FastifyRequest, reply: FastifyReply): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof errorCodes.FST_ERR_BAD_URL) {
    return new Problem(400, "bad_id", "the path has invalid percent-encoding");
  }
  if (request.is404) return createRoutingProblem(request, reply);
  if (error instanceof errorCodes.FST_ERR_CTP_BODY_TOO_LARGE) {
    return new Problem(413, "body_too_large", `the body exceeds ${request.routeOptions.bodyLimit} bytes`);
  }
  if (request.raw.readableAborted) return new Problem(400, "bad_json", "the body is truncated");
  console.error(error);
  return new Problem(500, "internal", "the request failed");
}
