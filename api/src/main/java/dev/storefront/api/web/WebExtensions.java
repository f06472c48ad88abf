package dev.storefront.api.web;

import java.util.ArrayList;
import java.util.List;
import org.springframework.boot.webflux.autoconfigure.WebHttpHandlerBuilderCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.http.server.reactive.HttpHandlerDecoratorFactory;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.reactive.handler.WebFluxResponseStatusExceptionHandler;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.server.WebFilter;

/** Finds additions to WebFlux request handling, which a request that bypasses WebFlux would skip. */
public final class WebExtensions {
    private static final List<Class<?>> EXTENSION_TYPES = List.of(
            WebFilter.class,
            WebExceptionHandler.class,
            HttpHandlerDecoratorFactory.class,
            WebHttpHandlerBuilderCustomizer.class);
    private static final List<String> EXTENSION_PROPERTIES =
            List.of("spring.webflux.base-path", "server.compression.enabled");

    private WebExtensions() {}

    /** The bean and property names of the extensions in {@code context}. */
    public static List<String> findNames(ApplicationContext context) {
        List<String> names = new ArrayList<>(List.of(context.getBeanNamesForAnnotation(ControllerAdvice.class)));
        for (Class<?> type : EXTENSION_TYPES) {
            context.getBeansOfType(type).forEach((name, bean) -> {
                if (!isBuiltIn(bean)) {
                    names.add(name);
                }
            });
        }
        EXTENSION_PROPERTIES.stream()
                .filter(context.getEnvironment()::containsProperty)
                .forEach(names::add);
        return names;
    }

    private static boolean isBuiltIn(Object bean) {
        return bean instanceof BuiltInFilter
                || bean instanceof ProblemExceptionHandler
                || bean.getClass() == WebFluxResponseStatusExceptionHandler.class;
    }
}
