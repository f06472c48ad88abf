package dev.storefront.api.home;

import dev.storefront.api.web.FastPath;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

@RestController
public class HomeController {
    private final HomeService home;

    HomeController(HomeService home) {
        this.home = home;
    }

    @FastPath
    @GetMapping(path = "/home", produces = MediaType.APPLICATION_JSON_VALUE)
    Mono<byte[]> getHomePage() {
        return home.getHomePageJson();
    }
}
