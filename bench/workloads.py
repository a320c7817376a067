"""Every workload. To add one, write a module that takes a sample, and add a row."""

from functools import partial

import crowds
import detail
import durable
import engines
import foragers
import idle
import inspecting
import keeping
import planners
import replanning
import scale
import tuples
from model import Workload
from throughput import SPEEDUP, Throughput, rate

import adapters
import fuzzy
import xmpp

WORKLOADS = (
    Workload(
        "goals-1k",
        Throughput("goals.clp", npcs=1_000, chains=1_000).measure_with_speedup,
        (rate(required=4, aim=10), SPEEDUP),
        jason_case="w1:1000/pool,2,100/par",
    ),
    Workload(
        "goals-10k",
        Throughput("goals.clp", npcs=10_000, chains=10_000).measure_with_speedup,
        (rate(required=4, aim=10), SPEEDUP),
        jason_case="w1:10000/pool,2,100/par",
    ),
    Workload(
        "idle",
        partial(idle.measure, npcs=10_000),
        idle.METRICS,
        jason_case="idle:10000/pool,2/default/nokqml",
    ),
    Workload(
        "ring",
        Throughput("ring.clp", npcs=500, chains=50).measure,
        (rate(required=2, aim=4),),
        jason_case="ring:500:50/pool,1,100/par",
    ),
    Workload(
        "auction",
        Throughput("auction.clp", npcs=110, chains=10).measure,
        (rate(required=3, aim=8),),
        jason_case="cnp/pool,2,100/par",
    ),
    Workload(
        "embedded",
        partial(engines.measure_embedded, npcs=10_000),
        engines.EMBEDDED_METRICS,
        jason_case="inline:10000/pool,2,100/par",
    ),
    Workload("lockstep", partial(engines.measure_lockstep, npcs=1_000), engines.LOCKSTEP_METRICS),
    Workload("keeping", partial(keeping.measure_villagers, npcs=10_000), keeping.METRICS),
    Workload("keeping-foragers", partial(keeping.measure_foragers, npcs=10_000), keeping.METRICS),
    Workload("tuples", tuples.measure_pairs, tuples.PAIR_METRICS),
    Workload("ranges", tuples.measure_ranges, tuples.RANGE_METRICS),
    *adapters.WORKLOADS,
    Workload("prosody", xmpp.measure_prosody, xmpp.metrics(has_targets=True)),
    Workload("durable", durable.measure, durable.METRICS),
    Workload("ejabberd", xmpp.measure_ejabberd, xmpp.metrics(has_targets=False)),
    crowds.WORKLOAD,
    detail.WORKLOAD,
    planners.WORKLOAD,
    replanning.WORKLOAD,
    fuzzy.WORKLOAD,
    Workload("foragers", partial(foragers.measure_crowd, npcs=10_000), foragers.CROWD_METRICS),
    Workload(
        "foragers-30k",
        partial(foragers.measure_crowd, npcs=30_000),
        foragers.CROWD_METRICS,
        is_long=True,
    ),
    Workload(
        "foragers-workers",
        partial(foragers.measure_workers, npcs=10_000),
        foragers.WORKER_METRICS,
        is_long=True,
    ),
    scale.WORKLOAD,
    Workload("inspector", inspecting.measure, inspecting.METRICS, is_long=True),
    Workload(
        "game-day", partial(foragers.measure_day, npcs=100), foragers.DAY_METRICS, is_long=True
    ),
)
