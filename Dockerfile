# The runtime image needs a C library at least as new as the build image's.
ARG BUILD_IMAGE=rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=debian:bookworm-slim

# Built around empty sources, so that this layer lasts until a dependency changes.
FROM ${BUILD_IMAGE} AS dependencies
WORKDIR /src
COPY Cargo.toml Cargo.lock ./
RUN mkdir src && touch src/lib.rs && echo 'fn main() {}' > src/main.rs \
    && cargo build --release --locked \
    && rm -r src

FROM dependencies AS build
COPY . .
# Cargo goes by modification times, and the real sources may be older than the empty ones.
RUN touch src/lib.rs src/main.rs && cargo build --release --locked

FROM ${RUNTIME_IMAGE}
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /src/target/release/runwire /usr/local/bin/
# A runwire.toml that is mounted here is read.
WORKDIR /etc/runwire
ENV PORT=8080 RUNWIRE_PRIVATE_POSTGRES=false
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["runwire", "health"]
# No shell in between: the server is PID 1, and drains on SIGTERM.
ENTRYPOINT ["runwire"]
