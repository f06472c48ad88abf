# The build context is the repository's root, since CMake reads the mock's .proto.
FROM gcc:16-trixie AS build
# Debian's CMake is older than the required version.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libboost-dev libgrpc++-dev libmimalloc-dev libprotobuf-dev \
        libsimdjson-dev pipx pkgconf protobuf-compiler-grpc \
    && pipx install --global 'cmake==4.4.*'
COPY upstream-mock/src/main/proto /src/upstream-mock/src/main/proto
COPY loadtest/peers/cpp /src/loadtest/peers/cpp
WORKDIR /src/loadtest/peers/cpp
# The runtime image needs the linked libraries, GCC 16's libstdc++ among them, but has its own glibc.
RUN cmake --workflow release \
    && mkdir /libraries \
    && ldd target/storefront-peer | awk '/=>/ && $1 !~ /^lib[cm]\.so/ { print $3 }' | xargs cp --target-directory=/libraries

FROM debian:trixie-slim
COPY --from=build /libraries /opt/storefront-peer/lib
COPY --from=build /src/loadtest/peers/cpp/target/storefront-peer /usr/local/bin/
USER 10001
ENV HOST=0.0.0.0 LD_LIBRARY_PATH=/opt/storefront-peer/lib
EXPOSE 8080
CMD ["storefront-peer"]
