package dev.storefront.api.web;

import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.web.server.WebFilter;

/** A filter whose policy the fast path applies as well. Any other {@link WebFilter} disables the fast path. */
public sealed interface BuiltInFilter extends WebFilter, Ordered
        permits RequestIdFilter,
                RequestMetricsFilter,
                CorsFilter,
                AdminAuthenticationFilter,
                AdmissionFilter,
                JsonContentTypeFilter {
    List<Class<? extends BuiltInFilter>> EXECUTION_ORDER = List.of(
            RequestIdFilter.class,
            RequestMetricsFilter.class,
            CorsFilter.class,
            AdminAuthenticationFilter.class,
            AdmissionFilter.class,
            JsonContentTypeFilter.class);

    /** Negative, so that a filter with order 0 or with no order runs after the built-in ones. */
    @Override
    default int getOrder() {
        return EXECUTION_ORDER.indexOf(getClass()) - EXECUTION_ORDER.size();
    }
}
