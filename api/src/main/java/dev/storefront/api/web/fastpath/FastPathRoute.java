package dev.storefront.api.web.fastpath;

import dev.storefront.api.json.Json;
import dev.storefront.api.web.AdminAuthenticationFilter;
import dev.storefront.api.web.RequestContent;
import dev.storefront.api.web.RequestMetrics;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.util.AsciiString;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.http.MediaType;
import org.springframework.http.server.PathContainer;
import org.springframework.util.ReflectionUtils;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.util.pattern.PathPattern;
import reactor.core.publisher.Mono;

/** One {@link FastPath} controller method, with its arguments resolved from the same annotations as in WebFlux. */
final class FastPathRoute {
    private static final Pattern SUPPORTED_PATH = Pattern.compile("(?<prefix>[\\w/.-]+?)(?<variable>(?<=/)\\{\\w+})?");

    final String pattern;
    final RequestMetrics.RouteTimers timers;
    private final HttpMethod httpMethod;
    private final String pathPrefix;
    private final boolean hasPathVariable;
    private final Object controller;
    private final Method method;
    private final List<Function<FastPathRequest, @Nullable Object>> argumentResolvers;

    /** Throws {@link IllegalStateException} if the fast path could not handle the method exactly as WebFlux does. */
    FastPathRoute(RequestMappingInfo mapping, HandlerMethod handler, RequestMetrics metrics) {
        controller = handler.getBean();
        method = handler.getMethod();
        ReflectionUtils.makeAccessible(method);

        Set<PathPattern> patterns = mapping.getPatternsCondition().getPatterns();
        Set<RequestMethod> methods = mapping.getMethodsCondition().getMethods();
        requireSupported(patterns.size() == 1 && methods.size() == 1, "one path and one HTTP method");
        requireSupported(
                mapping.getParamsCondition().isEmpty()
                        && mapping.getHeadersCondition().isEmpty()
                        && mapping.getConsumesCondition().isEmpty(),
                "no params, headers or consumes condition");
        requireSupported(
                Set.of(MediaType.APPLICATION_JSON)
                        .containsAll(mapping.getProducesCondition().getProducibleMediaTypes()),
                "a JSON response");
        requireSupported(method.getReturnType() == Mono.class, "the return type Mono");
        requireSupported(!handler.hasMethodAnnotation(ResponseStatus.class), "no @ResponseStatus");

        pattern = patterns.iterator().next().getPatternString();
        Matcher path = SUPPORTED_PATH.matcher(pattern);
        requireSupported(path.matches(), "a literal path whose last segment may be a variable");
        requireSupported(
                !AdminAuthenticationFilter.requiresToken(PathContainer.parsePath(pattern)), "a path outside /admin");
        pathPrefix = path.group("prefix");
        hasPathVariable = path.group("variable") != null;
        httpMethod = HttpMethod.valueOf(methods.iterator().next().name());
        timers = metrics.getTimers(httpMethod.name(), pattern);
        argumentResolvers = Arrays.stream(method.getParameters())
                .map(this::createArgumentResolver)
                .toList();
    }

    private Function<FastPathRequest, @Nullable Object> createArgumentResolver(Parameter parameter) {
        Class<?> type = parameter.getType();
        if (type == RequestContent.class) {
            return request -> request;
        }
        if (type.isRecord()
                && parameter.isAnnotationPresent(RequestBody.class)
                && parameter.getAnnotations().length == 1) {
            return request -> Json.read(request.getBody(), type);
        }
        requireSupported(
                type == String.class,
                "parameter " + parameter.getName() + " to be a String, a record or RequestContent");
        if (parameter.isAnnotationPresent(PathVariable.class)) {
            return request -> request.getPathSuffix(pathPrefix.length());
        }
        if (parameter.isAnnotationPresent(RequestHeader.class)) {
            AsciiString name = AsciiString.cached(getOptionalValueName(parameter, RequestHeader.class));
            return request -> request.getHeader(name);
        }
        String name = getOptionalValueName(parameter, RequestParam.class);
        return request -> request.getQueryParameter(name);
    }

    private String getOptionalValueName(Parameter parameter, Class<? extends Annotation> annotationType) {
        MergedAnnotation<?> annotation = MergedAnnotations.from(parameter).get(annotationType);
        requireSupported(
                annotation.isPresent()
                        && annotation.hasDefaultValue("defaultValue")
                        && parameter.getAnnotatedType().isAnnotationPresent(Nullable.class),
                "parameter " + parameter.getName()
                        + " to be a @Nullable @RequestParam or @RequestHeader with no default value");
        return annotation.hasDefaultValue("name") ? parameter.getName() : annotation.getString("name");
    }

    private void requireSupported(boolean condition, String expected) {
        if (!condition) {
            throw new IllegalStateException("Unsupported @FastPath method " + method + ": expected " + expected);
        }
    }

    /** A variable matches only digits, so that WebFlux decides between it and a literal such as /products/featured. */
    boolean matches(HttpRequest request) {
        String target = request.uri();
        if (!target.startsWith(pathPrefix) || !request.method().equals(httpMethod)) {
            return false;
        }
        int endIndex = pathPrefix.length();
        while (hasPathVariable
                && endIndex < target.length()
                && target.charAt(endIndex) >= '0'
                && target.charAt(endIndex) <= '9') {
            endIndex++;
        }
        return endIndex == FastPathRequest.getPathLength(target) && hasPathVariable == (endIndex > pathPrefix.length());
    }

    Mono<?> invokeController(FastPathRequest request) {
        @Nullable Object[] arguments = new Object[argumentResolvers.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = argumentResolvers.get(i).apply(request);
        }
        return (Mono<?>) Objects.requireNonNull(ReflectionUtils.invokeMethod(method, controller, arguments));
    }
}
