package dev.storefront.api.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lets {@code web.fastpath} call this controller method directly from Netty. WebFlux calls the same method when the
 * fast path is disabled or does not accept the request, so the annotation never changes a response.
 *
 * <p>The mapping has one HTTP method and one path, whose last segment may be a variable. Parameters are
 * {@code @PathVariable} strings, optional {@code @RequestParam} and {@code @RequestHeader} strings, a
 * {@code @RequestBody} record or a {@link RequestContent}. The method returns a {@code Mono} of JSON bytes, of an
 * object to serialize, or of a {@code ResponseEntity} with either. Any other signature fails at startup.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface FastPath {}
