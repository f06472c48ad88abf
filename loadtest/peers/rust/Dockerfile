# The build context is the repository's root, since build.rs reads the mock's .proto.
FROM rust:1.100-slim-trixie AS build
COPY upstream-mock/src/main/proto /src/upstream-mock/src/main/proto
COPY loadtest/peers/rust /src/loadtest/peers/rust
WORKDIR /src/loadtest/peers/rust
RUN cargo build --release --locked

FROM debian:trixie-slim
COPY --from=build /src/loadtest/peers/rust/target/release/storefront-peer /usr/local/bin/
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080
CMD ["storefront-peer"]
