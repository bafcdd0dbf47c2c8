package clonelint;

import java.util.*;

/** What the compiled sources call at each statement. Counting steps ends a long call at the same point on every run. */
public final class Probe {
    static long steps;
    static long limit = Long.MAX_VALUE;
    static boolean isOver, isMissing;
    static boolean[] seen = {};
    static final List<Integer> fresh = Collections.synchronizedList(new ArrayList<>());

    private Probe() {}

    public static void hit(int probe) {
        if (++steps > limit) {
            stop();
        }
        if (!seen[probe]) {
            seen[probe] = true;
            fresh.add(probe);
        }
    }

    /** Stands for code that didn't compile. */
    public static Error missing() {
        isMissing = true;
        throw new LinkageError("it needs code that didn't compile");
    }

    /** A static initialiser may go on: one that fails leaves its class unusable. */
    private static void stop() {
        if (!isOver && StackWalker.getInstance().walk(frames -> frames.anyMatch(one -> one.getMethodName().equals("<clinit>")))) {
            steps = 0;
            return;
        }
        isOver = true;
        throw new Error("too many steps");
    }
}
