package dev.storefront.lab.chaos;

/** The request types in the load, and their dependencies. */
enum Route {
    HEALTH(false, false),
    PRODUCT(true, false),
    LIST(true, false),
    SEARCH(false, true),
    HOME(true, true),
    CHECKOUT(true, true);

    final boolean needsPostgres;
    final boolean needsUpstream;

    Route(boolean needsPostgres, boolean needsUpstream) {
        this.needsPostgres = needsPostgres;
        this.needsUpstream = needsUpstream;
    }
}
