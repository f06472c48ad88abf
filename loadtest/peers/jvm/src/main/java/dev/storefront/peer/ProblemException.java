package dev.storefront.peer;

/** An error that is returned to the client as an RFC 9457 document. It has no stack trace. */
public final class ProblemException extends RuntimeException {
    public record Problem(String title, int status, String detail, String code) {}

    private final int status;
    private final String code;

    public ProblemException(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    public static ProblemException createBadRequest(String code, String detail) {
        return new ProblemException(400, code, detail);
    }

    public static ProblemException createProductNotFound(long id) {
        return new ProblemException(404, "product_not_found", "product " + id + " does not exist");
    }

    public static ProblemException createDatabaseUnavailable() {
        return new ProblemException(503, "unavailable", "the database is unavailable");
    }

    public static ProblemException createUpstreamFailure(boolean timedOut) {
        return timedOut
                ? new ProblemException(504, "upstream_timeout", "the upstream request timed out")
                : new ProblemException(
                        502, "upstream_failed", "the upstream request failed or its response is invalid");
    }

    public static ProblemException createBadRegion(String region) {
        return createBadRequest("bad_region", "no tax rate exists for region \"" + region + "\"");
    }

    /** Describes an error {@code status} that the framework chose. */
    public static ProblemException fromStatus(int status) {
        return switch (status) {
            case 404 -> new ProblemException(status, "not_found", "no route matches the request path");
            case 405 -> new ProblemException(status, "method_not_allowed", "the route does not allow this method");
            case 413 ->
                new ProblemException(status, "body_too_large", "the body exceeds " + Cart.MAX_BODY_BYTES + " bytes");
            case 500 -> new ProblemException(status, "internal", "the request failed");
            default -> new ProblemException(status, "bad_query", "the request's URL or headers are invalid");
        };
    }

    public int getStatus() {
        return status;
    }

    public Problem toProblem(String title) {
        return new Problem(title, status, String.valueOf(getMessage()), code);
    }
}
