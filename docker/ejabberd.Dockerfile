# Debian's ejabberd. Mount at /etc/wits the folder that `wits compose --ejabberd` writes for it.
ARG BASE=debian:bookworm-slim
FROM ${BASE}
# The package makes a key of its own, which has no place in an image.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ejabberd \
 && rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /etc/ejabberd/ejabberd.pem
COPY --chown=ejabberd start-ejabberd.sh join-cluster.erl /usr/local/lib/wits/
USER ejabberd
ENV CONFIG_DIR=/etc/wits LOGS_DIR=/tmp SPOOL_DIR=/tmp/spool HOME=/tmp ERL_DIST_PORT=5210 \
    ERL_OPTIONS="+sbwt none -proto_dist inet_tls -ssl_dist_optfile /etc/wits/cluster-tls.conf"
CMD ["sh", "/usr/local/lib/wits/start-ejabberd.sh"]
