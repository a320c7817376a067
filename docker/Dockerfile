# The image of a node: the wits command and its libraries. Build it from the root of the source.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS libraries
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
        libclips libmicrohttpd12 libsqlite3-0 libssl3 libstrophe0 libuv1 libxml2 libyajl2 \
        libyaml-0-2 libzmq5 \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb

FROM libraries AS runner
RUN useradd --uid 10001 --no-create-home wits && install -d -o wits -g wits /state
USER 10001
WORKDIR /scenario
ENTRYPOINT ["wits"]
CMD ["--help"]

FROM libraries AS build
COPY dev /source/
RUN /source/dev build-tools
COPY . /source
ARG CMAKE_OPTIONS=
RUN cd /source \
 && cmake --preset release -DBUILD_TESTING=OFF ${CMAKE_OPTIONS} \
 && cmake --build --preset release --target wits \
 && strip build/release/wits

FROM runner
COPY --from=build /source/build/release/wits /usr/local/bin/
