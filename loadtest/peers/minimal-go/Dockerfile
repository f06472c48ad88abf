# The build context is the repository's root. Each server is a build target.
FROM golang:1.27-trixie AS build
COPY loadtest/peers/go /src/go
WORKDIR /src/minimal-go
COPY loadtest/peers/minimal-go .
RUN CGO_ENABLED=0 go build -o /out/ ./cmd/...

FROM debian:trixie-slim AS runtime
COPY --from=build /out /usr/local/bin
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080

FROM runtime AS go-httprouter
CMD ["go-httprouter"]

FROM runtime AS go-fasthttp
CMD ["go-fasthttp"]
