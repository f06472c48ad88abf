# The build context is the repository's root.
FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /src/quarkus
COPY loadtest/peers/jvm ../jvm
COPY loadtest/peers/quarkus .
RUN --mount=type=cache,target=/root/.m2,sharing=locked mvn --batch-mode --quiet -Dquick package
# The image's user must be able to read a checkout that was created under a restrictive umask.
RUN chmod -R a+rX /src

FROM eclipse-temurin:25-jre
WORKDIR /app
COPY --from=build /src/jvm/run /src/quarkus/jvm.options ./
COPY --from=build /src/quarkus/target/quarkus-app ./
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080
CMD ["./run", "quarkus-run.jar"]
