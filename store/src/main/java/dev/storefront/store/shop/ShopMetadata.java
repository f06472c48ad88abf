package dev.storefront.store.shop;

/**
 * The state of a database.
 *
 * @param schemaVersion the latest applied migration, or 0 if there is none
 * @param demo whether the database contains the demo catalog
 */
public record ShopMetadata(int schemaVersion, boolean demo) {
    /** The latest migration. A test compares it with the files, so that the service does not need to load Flyway. */
    public static final int EXPECTED_SCHEMA_VERSION = 9;
}
