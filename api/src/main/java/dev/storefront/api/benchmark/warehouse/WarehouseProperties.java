package dev.storefront.api.benchmark.warehouse;

import dev.storefront.api.settings.Settings;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.context.properties.bind.Name;

/** {@code INVENTORY_URL}: the warehouse's gRPC address. */
@ConfigurationProperties
record WarehouseProperties(
        @Name(WarehouseProperties.ADDRESS_PROPERTY) @DefaultValue("")
        String address) {
    static final String ADDRESS_PROPERTY = "inventory-url";

    WarehouseProperties {
        if (!address.isEmpty()
                && (!address.matches("([\\w.-]+|\\[[0-9a-fA-F:]+]):[1-9][0-9]{0,4}")
                        || Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)) > 65535)) {
            throw Settings.invalid("INVENTORY_URL", address, "host:port, with no scheme");
        }
    }
}
