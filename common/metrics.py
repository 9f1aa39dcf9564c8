"""What the site counts for Prometheus. Under `serve --workers`, the workers' counts are summed."""

from contextvars import ContextVar

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)

REQUESTS = Histogram(
    "hokm_request_seconds",
    "From a request's arrival until its response is ready.",
    ["route", "status"],
    buckets=_SECONDS,
)
QUERIES = Counter("hokm_queries", "Statements sent to the database, by kind of work.", ["pool"])
# Requests share their threads, so their queries are counted by the queue that they waited in.
queue_name: ContextVar[str] = ContextVar("queue_name")
MOVES = Counter("hokm_moves", "Moves committed.", ["by"])
FRAMES = Counter("hokm_frames", "Frames pushed to sockets.")
SOCKETS = Gauge("hokm_sockets", "Open sockets.", multiprocess_mode="livesum")
DROPPED_SOCKETS = Counter(
    "hokm_dropped_sockets", "Sockets cut off for not reading or for flooding."
)
LOST_NOTICES = Counter("hokm_lost_notices", "Notices that Redis did not take.")
RUNNER_LATENESS = Histogram(
    "hokm_runner_late_seconds", "How long after it fell due a step began.", buckets=_SECONDS
)
BOTS_READY = Gauge(
    "hokm_bots_ready", "Processes whose searching bots have loaded.", multiprocess_mode="livesum"
)
FAILED_STEPS = Counter("hokm_failed_steps", "Bots that failed, and steps to be tried again.")
