package dev.storefront.api;

import dev.storefront.api.settings.Settings;
import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.logging.LoggingSystem;

/** The Spring Boot application. Controllers, services, filters and properties are found by scanning this package. */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class StorefrontApplication {
    /** Configures the service with {@code variables} as its environment. {@code run()} returns when it is ready. */
    public static SpringApplication createApplication(Map<String, String> variables) {
        // slf4j-simple configures itself. Boot would otherwise load java.util.logging as well.
        System.setProperty(LoggingSystem.SYSTEM_PROPERTY, LoggingSystem.NONE);
        SpringApplication application = new SpringApplication(StorefrontApplication.class);
        application.setEnvironment(Settings.createEnvironment(variables));
        return application;
    }
}
