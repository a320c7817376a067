#!/usr/bin/env bash
# Builds the images wits, wits-prosody and wits-ejabberd. The arguments go to docker build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

docker build --tag "${WITS_IMAGE_PREFIX-}wits" --file Dockerfile "$@" ..
for server in prosody ejabberd; do
    docker build --tag "${WITS_IMAGE_PREFIX-}wits-$server" --file "$server.Dockerfile" "$@" .
done
