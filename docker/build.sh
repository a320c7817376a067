#!/usr/bin/env bash
# Builds the images wits, wits-prosody and wits-ejabberd. The arguments go to docker build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

image=${WITS_IMAGE_PREFIX-}wits
if [[ -f ../CMakeLists.txt ]]; then
    docker build --tag "$image" --file Dockerfile "$@" ..
else
    # This copy is installed, in share/wits, and has no source to compile.
    context=$(mktemp -d)
    trap 'rm -r "$context"' EXIT
    docker build --tag "$image-runner" --file Dockerfile --target runner "$@" .
    install -m 755 ../../../bin/wits "$context"
    printf '%s\n' "FROM $image-runner" 'COPY wits /usr/local/bin/' 'RUN wits --version' \
        >"$context/Dockerfile"
    docker build --tag "$image" --force-rm "$context"
fi
for server in prosody ejabberd; do
    docker build --tag "$image-$server" --file "$server.Dockerfile" "$@" .
done
