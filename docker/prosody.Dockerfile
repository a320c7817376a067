# Debian's Prosody. Mount at /etc/wits the folder that `wits compose` writes for it.
ARG BASE=debian:bookworm-slim
FROM ${BASE}
# The packages make keys of their own, which have no place in an image.
RUN apt-get update \
 && apt-get install -y --no-install-recommends prosody lua-unbound \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /etc/ssl/private/* /etc/prosody/certs/*
USER prosody
CMD ["prosody", "-F", "--config", "/etc/wits/prosody.cfg.lua"]
