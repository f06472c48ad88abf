package dev.storefront.peer.springmvc;

import dev.storefront.peer.ProblemException;
import dev.storefront.peer.ProblemException.Problem;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.NoHandlerFoundException;

/** Each handler also matches the cause of a CompletionException. */
@RestControllerAdvice
class ProblemHandler {
    @ExceptionHandler
    ResponseEntity<Problem> handleProblem(ProblemException exception) {
        return createResponse(exception, HttpHeaders.EMPTY);
    }

    @ExceptionHandler(DataAccessException.class)
    ResponseEntity<Problem> handleDatabaseFailure() {
        var headers = new HttpHeaders();
        headers.set(HttpHeaders.RETRY_AFTER, "1");
        return createResponse(ProblemException.createDatabaseUnavailable(), headers);
    }

    @ExceptionHandler(InvalidParameterException.class)
    ResponseEntity<Problem> handleInvalidEncoding() {
        return handleProblem(ProblemException.fromStatus(400));
    }

    @ExceptionHandler({NoHandlerFoundException.class, HttpRequestMethodNotSupportedException.class})
    ResponseEntity<Problem> handleRoutingFailure(ErrorResponse error) {
        return createResponse(ProblemException.fromStatus(error.getStatusCode().value()), error.getHeaders());
    }

    private static ResponseEntity<Problem> createResponse(ProblemException exception, HttpHeaders headers) {
        HttpStatus status = HttpStatus.valueOf(exception.getStatus());
        return ResponseEntity.status(status)
                .headers(headers)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(exception.toProblem(status.getReasonPhrase()));
    }
}
