#include "app/deploy/private_server.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#include "app/disk.h"
#include "app/scenario/scenario.h"

enum { KEPT_LOG_BYTES = 2000, PATH_BYTES = 4096 };

static const source_place nowhere = {0};

static const char *temporary_folder(arena *store) {
    char path[PATH_BYTES] = "/tmp";
    uv_os_tmpdir(path, &(size_t){sizeof path});
    return path_real(path, store);
}

static const char *folder_prefix(const char *scenario, arena *store) {
    return arena_format(store, "wits-up-%016" PRIx64 "-",
                        hash_string(path_real(scenario_file(scenario, store), store)));
}

static bool make_home(private_server *self, arena *store, mistakes *found) {
    const char *parent = temporary_folder(store);
    uv_fs_t request;
    int error = uv_fs_mkdtemp(
        NULL, &request,
        arena_format(store, "%s/%sXXXXXX", parent, folder_prefix(self->def.scenario, store)), NULL);
    if (!error) {
        self->home = (folder){arena_copy_string(store, request.path), store, found};
        error = janitor_start(&self->cleaner, self->def.loop, self->home.path);
    }
    uv_fs_req_cleanup(&request);
    if (error)
        mistake_at(found, nowhere, "cannot set up a folder in '%s': %s; set TMPDIR to another",
                   parent, uv_strerror(error));
    return !error;
}

static void free_handle(uv_handle_t *handle) {
    free(handle);
}

static void choose_port(private_server *self, mistakes *found) {
    struct sockaddr_in address;
    uv_ip4_addr(PRIVATE_SERVER_HOST, self->def.port, &address);
    uv_tcp_t *probe = memory_new(uv_tcp_t);
    uv_tcp_init(self->def.loop, probe);
    int error = uv_tcp_bind(probe, (struct sockaddr *)&address, 0);
    if (!error)
        error = uv_tcp_getsockname(probe, (struct sockaddr *)&address, &(int){sizeof address});
    uv_close((uv_handle_t *)probe, free_handle);
    self->port = ntohs(address.sin_port);
    if (error)
        mistake_at(found, nowhere,
                   "cannot start an XMPP server on port %u: %s; name another in WITS_XMPP_PORT or "
                   "the scenario, or none to get a free one",
                   self->def.port, uv_strerror(error));
}

static void write_files(private_server *self) {
    const char *password = secret_password(self->home.store, self->home.found);
    server_def config = {.domain = self->def.domain,
                         .port = self->port,
                         .home = self->home.path,
                         .is_private = true};
    if (self->def.offers_tls)
        config.tls = secret_certificates(config.domain, self->home.store, self->home.found);
    vec_each (name, &self->def.accounts)
        vec_push(&config.accounts, (account){*name, password});
    server_write_prosody(&config, self->home);
    vec_free(&config.accounts);
    folder_write_string(self->home, "password", password);
    if (self->def.offers_tls)
        folder_write_string(self->home, "authority.pem", config.tls.authority);
    self->authority_file =
        self->def.offers_tls ? folder_below(self->home, "authority.pem").path : "";
    self->password_file = folder_below(self->home, "password").path;
}

static void announce(private_server *self) {
    folder_write_string(self->home, "platform",
                        arena_format(self->home.store, "%d %" PRIu64 " %u %d %s", uv_os_getpid(),
                                     uv_hrtime(), self->port, self->def.is_split,
                                     self->def.domain));
}

/* Prosody carries on without a port if it has lost the race for it. */
static void on_log(void *context, int output, const char *lines, size_t length) {
    (void)output;
    private_server *self = context;
    if (self->log.length > KEPT_LOG_BYTES)
        text_cut(&self->log, 0);
    text_add_bytes(&self->log, lines, length);
    const char *verdict = strstr(text_string(&self->log), "Activated service 'c2s' on ");
    if (self->is_ready || self->is_stopping || !verdict)
        return;
    self->is_ready = strstr(verdict, PRIVATE_SERVER_HOST);
    if (!self->is_ready) {
        child_signal(self->process, SIGKILL);
        return;
    }
    announce(self);
    self->def.ready(self->def.context);
}

static void clean_up(private_server *self) {
    text_free(&self->log);
    janitor_dismiss(&self->cleaner);
}

static void on_ended(void *context, int status, int signal) {
    (void)status;
    (void)signal;
    private_server *self = context;
    self->process = NULL;
    janitor_forget(&self->cleaner, self->process_id);
    if (self->is_stopping)
        clean_up(self);
    else
        self->def.lost(self->def.context, self->is_ready ? "" : text_string(&self->log));
}

/* Ctrl-C must not take the server from nodes that are still saying goodbye. */
static void start_prosody(private_server *self, mistakes *found) {
    const char *config = folder_below(self->home, PROSODY_CONFIG).path;
    int error;
    self->process = child_start(
        &(child_def){
            .loop = self->def.loop,
            .arguments = (const char *[]){"prosody", "-F", "--config", config, NULL},
            .last_output = 2,
            .is_detached = true,
            .context = self,
            .wrote = on_log,
            .ended = on_ended,
        },
        &error);
    if (self->process)
        janitor_watch(&self->cleaner, self->process_id = child_id(self->process));
    else
        mistake_at(found, nowhere,
                   "cannot start prosody: %s; install it, as with apt-get install prosody",
                   uv_strerror(error));
}

bool private_server_start(private_server *self, const private_server_def *def, arena *store,
                          mistakes *found) {
    *self = (private_server){.def = *def};
    choose_port(self, found);
    if (found->errors || !make_home(self, store, found))
        return false;
    write_files(self);
    if (!found->errors)
        start_prosody(self, found);
    if (found->errors)
        clean_up(self);
    return !found->errors;
}

/* It has nothing to save. */
void private_server_stop(private_server *self) {
    self->is_stopping = true;
    if (self->process)
        child_signal(self->process, SIGKILL);
    else
        clean_up(self);
}

/* Anyone may make a folder of that name. A user with no entry in passwd is not root, so can read
 * no private folder but their own. */
static bool is_mine(const char *path) {
    uv_fs_t request;
    uv_passwd_t me;
    bool is_ours = uv_fs_lstat(NULL, &request, path, NULL) == 0 && !(request.statbuf.st_mode & 077);
    if (is_ours && uv_os_get_passwd(&me) == 0) {
        is_ours = request.statbuf.st_uid == (uint64_t)me.uid;
        uv_os_free_passwd(&me);
    }
    uv_fs_req_cleanup(&request);
    return is_ours;
}

/* When the platform began, or 0 if it is not running. */
static uint64_t read_announcement(folder home, running_platform *out) {
    static const char *const hosts[] = {PRIVATE_SERVER_HOST};
    char *rest = is_mine(home.path) ? (char *)folder_read(home, "platform") : NULL;
    const char *password = rest ? folder_read(home, "password") : NULL;
    if (!password || uv_kill((int)strtol(rest, &rest, 10), 0) != 0)
        return 0;
    uint64_t began = strtoull(rest, &rest, 10);
    out->server = (link_server){.password = password, .hosts = hosts, .host_count = 1};
    out->server.port = (uint16_t)strtoul(rest, &rest, 10);
    out->is_split = strtol(rest, &rest, 10);
    out->server.domain = rest + strspn(rest, " ");
    return began;
}

uint32_t private_server_find(const char *scenario, running_platform *out, arena *store) {
    folder parent = {temporary_folder(store), store, NULL};
    const char *prefix = folder_prefix(scenario, store);
    uint32_t count = 0;
    uint64_t latest = 0;
    strings names = folder_list(parent);
    vec_each (name, &names) {
        running_platform one;
        uint64_t began = strncmp(*name, prefix, strlen(prefix)) == 0
                             ? read_announcement(folder_below(parent, *name), &one)
                             : 0;
        count += began > 0;
        if (began > latest) {
            latest = began;
            *out = one;
        }
    }
    vec_free(&names);
    return count;
}
