# The build context is the repository's root, since the peer reads the mock's .proto at startup.
FROM node:26-trixie-slim AS build
WORKDIR /app/loadtest/peers/typescript
COPY loadtest/peers/typescript/.npmrc loadtest/peers/typescript/package*.json ./
RUN npm ci --omit=dev --no-audit --no-fund
COPY loadtest/peers/typescript/src src
COPY upstream-mock/src/main/proto /app/upstream-mock/src/main/proto
# The image's user must be able to read a checkout that was created under a restrictive umask.
RUN chmod -R a+rX /app

FROM node:26-trixie-slim
COPY --from=build /app /app
WORKDIR /app/loadtest/peers/typescript
USER 10001
ENV HOST=0.0.0.0 NODE_ENV=production
EXPOSE 8080
CMD ["node", "src/main.ts"]
