# Three images from one build: mock, lab and, by default, api. Each keeps the checkout's layout,
# so the launchers and JVM options are the ones that `make run` uses.
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode --quiet -Dquick -Dmaven.test.skip=true package
# The images' user must be able to read a checkout that was created under a restrictive umask.
RUN chmod -R a+rX .

FROM eclipse-temurin:25-jre AS runtime
WORKDIR /app
ENV HOST=0.0.0.0 PORT=8080
COPY --from=build /src/bin bin

FROM runtime AS mock
COPY --from=build /src/upstream-mock/target/lib upstream-mock/target/lib
COPY --from=build /src/upstream-mock/target/storefront-upstream-mock.jar upstream-mock/target/
ENV GRPC_PORT=9090
USER 10001:10001
EXPOSE 8080 9090
HEALTHCHECK --interval=10s --start-period=2m --start-interval=1s CMD ["/app/bin/healthcheck", "/stats"]
ENTRYPOINT ["/app/bin/upstream-mock"]

FROM runtime AS lab
COPY --from=build /src/loadtest/target/lib loadtest/target/lib
COPY --from=build /src/loadtest/target/storefront-lab.jar loadtest/target/
COPY --from=build /src/loadtest/parity loadtest/parity
COPY --from=build /src/loadtest/targets loadtest/targets
USER 10001:10001
ENTRYPOINT ["/app/bin/lab"]

FROM runtime AS api
COPY --from=build /src/api/target/lib api/target/lib
COPY --from=build /src/api/target/storefront-api.jar api/target/
# Trained in this stage, because an AOT cache is valid only for the JDK and jars that created it.
RUN bin/storefront train
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=3m --start-interval=1s CMD ["/app/bin/healthcheck", "/ready"]
ENTRYPOINT ["/app/bin/storefront"]
CMD ["serve"]
