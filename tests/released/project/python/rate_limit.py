NANOS_PER_SECOND = 1e9


class TokenBucket:
    """Limits how often something may happen, and allows short bursts."""

    def __init__(self, capacity, refill_rate, now):
        if capacity < 1:
            raise ValueError("capacity must be at least one token")
        if refill_rate <= 0:
            raise ValueError("refill rate must be positive")
        self.capacity = capacity
        self.refill_rate = refill_rate
        self.tokens = capacity
        self.last_refill = now

    def try_acquire(self, permits, now):
        """Takes the tokens if the bucket holds them all."""
        self._check_permits(permits)
        self._refill(now)
        if self.tokens < permits:
            return False
        self.tokens -= permits
        return True

    def seconds_until_available(self, permits, now):
        """How long a caller has to wait until the tokens are there."""
        self._check_permits(permits)
        self._refill(now)
        missing = permits - self.tokens
        return missing / self.refill_rate if missing > 0 else 0.0

    def _refill(self, now):
        if now <= self.last_refill:
            return
        elapsed = (now - self.last_refill) / NANOS_PER_SECOND
        self.tokens = min(self.capacity, self.tokens + elapsed * self.refill_rate)
        self.last_refill = now

    def _check_permits(self, permits):
        if permits < 1 or permits > self.capacity:
            raise ValueError("permits must be between one and the capacity")
