/** Admin edits to products and the banner, and catalog import and export. */
package dev.storefront.api.catalog;
