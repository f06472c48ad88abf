# The build context is the repository's root.
FROM golang:1.27-trixie AS build
WORKDIR /src
COPY loadtest/peers/go/go.mod loadtest/peers/go/go.sum ./
RUN go mod download
COPY loadtest/peers/go .
RUN CGO_ENABLED=0 go build -o /storefront-peer .

FROM debian:trixie-slim
COPY --from=build /storefront-peer /usr/local/bin/
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080
CMD ["storefront-peer"]
