package dev.storefront.peer.springmvc;

import com.zaxxer.hikari.HikariDataSource;
import java.net.URI;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.type.LogicalType;

/** The storefront's benchmarked endpoints on Spring MVC. */
@SpringBootApplication(proxyBeanMethods = false)
public class PeerApplication {
    public static void main(String[] args) {
        SpringApplication.run(PeerApplication.class, args);
    }

    /** Converts DATABASE_URL, because a JDBC URL cannot contain user information. */
    @Bean
    @ConfigurationProperties("spring.datasource.hikari")
    HikariDataSource createDataSource(@Value("${DATABASE_URL}") URI url) {
        var dataSource = new HikariDataSource();
        String address = url.getRawAuthority().substring(url.getRawAuthority().indexOf('@') + 1);
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        dataSource.setJdbcUrl("jdbc:postgresql://" + address + url.getRawPath() + query);
        if (url.getUserInfo() != null) {
            String[] credentials = url.getUserInfo().split(":", 2);
            dataSource.setUsername(credentials[0]);
            dataSource.setPassword(credentials.length == 2 ? credentials[1] : "");
        }
        return dataSource;
    }

    /** A JSON value of the wrong type is an error. */
    @Bean
    JsonMapperBuilderCustomizer disableCoercion() {
        return builder -> builder.withCoercionConfig(
                LogicalType.Textual,
                config -> config.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                        .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail));
    }
}
