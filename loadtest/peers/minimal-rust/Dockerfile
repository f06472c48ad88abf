# The build context is the repository's root. Each server is a build target.
FROM rust:1.100-slim-trixie AS build
WORKDIR /src
COPY loadtest/peers/minimal-rust .
RUN cargo build --release --locked

FROM debian:trixie-slim AS runtime
COPY --from=build /src/target/release/rust-actix /src/target/release/rust-hyper /usr/local/bin/
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080

FROM runtime AS rust-actix
CMD ["rust-actix"]

FROM runtime AS rust-hyper
CMD ["rust-hyper"]
