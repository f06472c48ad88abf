package dev.storefront.api.docs;

import java.io.IOException;
import java.net.URI;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

/** Serves Swagger UI from the class path, so that the page needs no network. */
@RestController
class DocsController {
    private final String swaggerUiDirectory;

    DocsController() throws IOException {
        swaggerUiDirectory = "META-INF/resources/webjars/swagger-ui/"
                + PropertiesLoaderUtils.loadAllProperties("META-INF/maven/org.webjars/swagger-ui/pom.properties")
                        .getProperty("version");
    }

    @GetMapping("/")
    ResponseEntity<Void> redirectToDocs() {
        return ResponseEntity.status(HttpStatus.FOUND)
                .location(URI.create("/docs"))
                .build();
    }

    @GetMapping(path = "/docs", produces = "text/html;charset=utf-8")
    Flux<DataBuffer> getPage() {
        return streamResource("docs/index.html");
    }

    @GetMapping(path = "/docs/swagger-ui.css", produces = "text/css;charset=utf-8")
    Flux<DataBuffer> getStylesheet() {
        return streamResource(swaggerUiDirectory + "/swagger-ui.css");
    }

    @GetMapping(path = "/docs/swagger-ui.js", produces = "text/javascript;charset=utf-8")
    Flux<DataBuffer> getScript() {
        return streamResource(swaggerUiDirectory + "/swagger-ui-bundle.js");
    }

    @GetMapping(path = "/openapi.yaml", produces = "application/yaml")
    Flux<DataBuffer> getSpecification() {
        return streamResource("openapi.yaml");
    }

    /** Not returned as a Resource, which WebFlux would decompress on the event loop. */
    private static Flux<DataBuffer> streamResource(String path) {
        return DataBufferUtils.readInputStream(
                        new ClassPathResource(path)::getInputStream, DefaultDataBufferFactory.sharedInstance, 16 * 1024)
                .subscribeOn(Schedulers.boundedElastic());
    }
}
