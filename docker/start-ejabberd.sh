#!/bin/sh
# Starts the member $ERLANG_NODE_ARG of a cluster, with an empty database.
set -eu
rm -rf "$SPOOL_DIR"
install -m 400 "$CONFIG_DIR/cookie" "$HOME/.erlang.cookie"
export ERL_ZFLAGS="-run file script /usr/local/lib/wits/join-cluster.erl"
exec ejabberdctl foreground
