/* The node's event loop, in which it sleeps and hears from outside. */
#include <errno.h>

#include "runtime/node/state.h"

static void on_timer(uv_timer_t *timer) {
    uv_stop(timer->loop);
}

static void on_waker(uv_async_t *waker) {
    uv_stop(waker->loop);
}

/* Timers run before the loop blocks, and may have made work. */
static void before_blocking(uv_prepare_t *guard) {
    if (node_has_news(guard->data))
        uv_stop(guard->loop);
}

bool loop_open(node *self) {
    event_loop *loop = &self->loop;
    if (uv_loop_init(&loop->uv) != 0)
        return false;
    if (uv_async_init(&loop->uv, &loop->waker, on_waker) != 0) {
        uv_loop_close(&loop->uv);
        return false;
    }
    uv_timer_init(&loop->uv, &loop->timer);
    uv_prepare_init(&loop->uv, &loop->guard);
    loop->guard.data = self;
    return true;
}

void loop_close(node *self) {
    event_loop *loop = &self->loop;
    uv_close((uv_handle_t *)&loop->timer, NULL);
    uv_close((uv_handle_t *)&loop->guard, NULL);
    uv_close((uv_handle_t *)&loop->waker, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
}

void loop_wait(node *self, uint64_t ms) {
    event_loop *loop = &self->loop;
    uv_update_time(&loop->uv);
    if (ms && ms != CLOCK_FOREVER)
        uv_timer_start(&loop->timer, on_timer, ms, 0);
    uv_prepare_start(&loop->guard, before_blocking);
    uv_run(&loop->uv, ms ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_prepare_stop(&loop->guard);
    uv_timer_stop(&loop->timer);
}

bool node_wait(node *self) {
    node_settle(self);
    self->is_roused = false;
    loop_wait(self, CLOCK_FOREVER);
    return !atomic_load(&self->is_stopping);
}

uv_loop_t *node_loop(node *self) {
    return &self->loop.uv;
}

void node_keep_open(node *self, bool is_kept) {
    self->keepers += is_kept ? 1 : -1;
    self->is_roused = true;
}

void node_stop(node *self) {
    atomic_store(&self->is_stopping, true);
    int interrupted_errno = errno;
    uv_async_send(&self->loop.waker);
    errno = interrupted_errno;
}

void agent_stop_run(agent *self) {
    atomic_store(&self->node->is_stopped_by_agent, true);
    atomic_store(&self->node->is_stopping, true);
}
