"""What several workers share."""

from runtime.cluster.notices import MOST_UNSENT, WAIT_S, Cluster, redis_options

__all__ = ["MOST_UNSENT", "WAIT_S", "Cluster", "redis_options"]
