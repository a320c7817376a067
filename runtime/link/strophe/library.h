/* library.h: libstrophe, loaded on first use, since it brings OpenSSL. Each of its functions that
 * is called needs a line here. */
#ifndef WITS_RUNTIME_LINK_STROPHE_LIBRARY_H
#define WITS_RUNTIME_LINK_STROPHE_LIBRARY_H

#include <strophe.h>

#include "runtime/late.h"

#define xmpp_conn_is_connecting LATE(STROPHE_SONAME, xmpp_conn_is_connecting)
#define xmpp_conn_is_disconnected LATE(STROPHE_SONAME, xmpp_conn_is_disconnected)
#define xmpp_conn_is_secured LATE(STROPHE_SONAME, xmpp_conn_is_secured)
#define xmpp_conn_new LATE(STROPHE_SONAME, xmpp_conn_new)
#define xmpp_conn_release LATE(STROPHE_SONAME, xmpp_conn_release)
#define xmpp_conn_send_queue_len LATE(STROPHE_SONAME, xmpp_conn_send_queue_len)
#define xmpp_conn_set_cafile LATE(STROPHE_SONAME, xmpp_conn_set_cafile)
#define xmpp_conn_set_certfail_handler LATE(STROPHE_SONAME, xmpp_conn_set_certfail_handler)
#define xmpp_conn_set_flags LATE(STROPHE_SONAME, xmpp_conn_set_flags)
#define xmpp_conn_set_jid LATE(STROPHE_SONAME, xmpp_conn_set_jid)
#define xmpp_conn_set_pass LATE(STROPHE_SONAME, xmpp_conn_set_pass)
#define xmpp_conn_set_sockopt_callback LATE(STROPHE_SONAME, xmpp_conn_set_sockopt_callback)
#define xmpp_connect_client LATE(STROPHE_SONAME, xmpp_connect_client)
#define xmpp_ctx_free LATE(STROPHE_SONAME, xmpp_ctx_free)
#define xmpp_ctx_new LATE(STROPHE_SONAME, xmpp_ctx_new)
#define xmpp_handler_add LATE(STROPHE_SONAME, xmpp_handler_add)
#define xmpp_initialize LATE(STROPHE_SONAME, xmpp_initialize)
#define xmpp_run_once LATE(STROPHE_SONAME, xmpp_run_once)
#define xmpp_send_raw LATE(STROPHE_SONAME, xmpp_send_raw)
#define xmpp_stanza_clone LATE(STROPHE_SONAME, xmpp_stanza_clone)
#define xmpp_stanza_get_attribute LATE(STROPHE_SONAME, xmpp_stanza_get_attribute)
#define xmpp_stanza_get_children LATE(STROPHE_SONAME, xmpp_stanza_get_children)
#define xmpp_stanza_get_name LATE(STROPHE_SONAME, xmpp_stanza_get_name)
#define xmpp_stanza_get_next LATE(STROPHE_SONAME, xmpp_stanza_get_next)
#define xmpp_stanza_get_ns LATE(STROPHE_SONAME, xmpp_stanza_get_ns)
#define xmpp_stanza_get_text_ptr LATE(STROPHE_SONAME, xmpp_stanza_get_text_ptr)
#define xmpp_stanza_release LATE(STROPHE_SONAME, xmpp_stanza_release)

#endif
