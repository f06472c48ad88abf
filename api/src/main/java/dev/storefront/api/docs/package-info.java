/** The OpenAPI file and Swagger UI. */
package dev.storefront.api.docs;
