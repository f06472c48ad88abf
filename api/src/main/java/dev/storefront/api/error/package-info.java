/** Domain errors. {@code web.ErrorMapper} assigns their HTTP statuses. */
package dev.storefront.api.error;
