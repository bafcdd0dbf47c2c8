/** Limits how often something may happen, and allows short bursts. */
public final class Copy {
    private static final double NANOS_PER_SECOND = 1e9;

    private final int capacity;
    private final double refillRate;
    private double tokens;
    private long lastRefill;

    public Copy(int capacity, double refillRate, long now) {
        if (capacity < 1) {
            throw new IllegalArgumentException("capacity must be at least one token");
        }
        if (refillRate <= 0) {
            throw new IllegalArgumentException("refill rate must be positive");
        }
        this.capacity = capacity;
        this.refillRate = refillRate;
        this.tokens = capacity;
        this.lastRefill = now;
    }

    /** Takes the tokens if the bucket holds them all. */
    public boolean tryAcquire(int permits, long now) {
        checkPermits(permits);
        refill(now);
        if (tokens < permits) {
            return false;
        }
        tokens -= permits;
        return true;
    }

    /** How long a caller has to wait until the tokens are there. */
    public double secondsUntilAvailable(int permits, long now) {
        checkPermits(permits);
        refill(now);
        double missing = permits - tokens;
        return missing > 0 ? missing / refillRate : 0.0;
    }

    private void refill(long now) {
        if (now <= lastRefill) {
            return;
        }
        double elapsed = (now - lastRefill) / NANOS_PER_SECOND;
        tokens = Math.min(capacity, tokens + elapsed * refillRate);
        lastRefill = now;
    }

    private void checkPermits(int permits) {
        if (permits < 1 || permits > capacity) {
            throw new IllegalArgumentException("permits must be between one and the capacity");
        }
    }
}
