# The build context is the repository's root.
FROM python:3.14-slim-trixie AS build
WORKDIR /app
COPY loadtest/peers/python/.python-version loadtest/peers/python/install loadtest/peers/python/requirements.txt ./
RUN ./install
COPY loadtest/peers/python/peer peer
# The image's user must be able to read a checkout that was created under a restrictive umask.
RUN python -m compileall -q peer && chmod -R a+rX peer

FROM python:3.14-slim-trixie
COPY --from=build /app /app
WORKDIR /app
USER 10001
ENV HOST=0.0.0.0
EXPOSE 8080
CMD [".venv/bin/python", "-m", "peer"]
