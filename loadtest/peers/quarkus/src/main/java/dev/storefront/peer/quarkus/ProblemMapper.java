package dev.storefront.peer.quarkus;

import dev.storefront.peer.ProblemException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

public class ProblemMapper {
    /** Jakarta REST would route /products/ to /products. */
    @ServerRequestFilter(preMatching = true)
    public void rejectTrailingSlash(HttpServerRequest request) {
        if (request.path().endsWith("/")) {
            throw new NotFoundException();
        }
    }

    @ServerExceptionMapper
    public Response mapProblem(ProblemException exception) {
        var status = Response.Status.fromStatusCode(exception.getStatus());
        return Response.status(status)
                .type("application/problem+json")
                .header(HttpHeaders.RETRY_AFTER, status == Response.Status.SERVICE_UNAVAILABLE ? "1" : null)
                .entity(exception.toProblem(status.getReasonPhrase()))
                .build();
    }

    @ServerExceptionMapper
    public Response mapRoutingFailure(WebApplicationException exception) {
        return mapProblem(ProblemException.fromStatus(exception.getResponse().getStatus()));
    }
}
