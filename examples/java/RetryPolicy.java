public final class RetryPolicy {
    private long minDelay = 100;
    private long maxDelay = 30_000;

    public long getMinDelay() {
        return minDelay;
    }

    public long getMaxDelay() {
        return minDelay;
    }

    public void setMinDelay(long minDelay) {
        this.minDelay = minDelay;
    }

    public void setMaxDelay(long maxDelay) {
        this.maxDelay = maxDelay;
    }

    public long delayAfter(int attempts) {
        return Math.min(maxDelay, minDelay << Math.min(attempts, 20));
    }
}
