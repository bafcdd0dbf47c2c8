package books;

import static java.lang.Math.max;

import java.io.IOException;
import java.io.StringReader;
import java.util.*;
import java.util.function.Function;

/** Accounts, written so as to use every construct that a fingerprint knows. */
@SuppressWarnings("unused")
public class Ledger<T extends Comparable<T>> extends Book implements Iterable<Long> {
    static final int LIMIT = 1_000, MASK = 0xFF;
    static final long MODE = 0755L | 0b101;
    static final double RATE = -2.5e-2, HALF = 0x1p-1;
    static final float SLACK = 0.5f;
    static final char MARK = '\t';
    static final int[][] BANDS = {{1, 2}, {3}};
    static final String TITLE = "caf\u00e9 " + "ledger\n";
    static final String FOOTER = """
        Closed
          for the year\
        """;
    static final Map<String, Integer> CODES = new HashMap<>();

    static {
        CODES.put("cash", 1);
    }

    private final List<Long> entries = new ArrayList<>();
    protected transient volatile int version = 0;
    private String owner;

    {
        version++;
    }

    enum Side {
        DEBIT(1), CREDIT(-1), NEITHER;

        final int sign;

        Side() { this(0); }

        Side(int sign) { this.sign = sign; }
    }

    record Span(int first, int last) {
        Span {
            assert first <= last : "reversed";
        }

        int length() { return last - first + 1; }
    }

    sealed interface Note permits Memo {
        int WIDTH = 72;

        default String text() { return ""; }
    }

    record Memo(String words) implements Note {}

    @interface Audited {
        int year() default 2000;
    }

    public Ledger(String owner) {
        super(owner);
        this.owner = owner;
    }

    public void post(long amount) {
        if (amount == 0) {
            throw new IllegalArgumentException("empty entry for " + owner);
        } else if (entries.size() >= LIMIT) {
            entries.remove(0);
        } else {
            version += 1;
        }
        entries.add(amount);
    }

    public void post(int... amounts) {
        for (final int amount : amounts) post((long) amount);
    }

    public long totalBetween(int first, int last) {
        long total = 0;
        for (int i = first; i <= last; i++) {
            if (entries.get(i) < 0) continue;
            total += entries.get(i);
        }
        return total;
    }

    public int checksum(byte[] data) {
        int digest = ~0, at = 0;
        do {
            digest = (digest << 5 ^ digest >>> 27) & MASK | data[at] % 7;
        } while (++at < data.length && digest != -1);
        return digest;
    }

    public int findPair(long wanted) {
        int found = -1;
        search:
        while (true) {
            for (var entry : entries) {
                if (entry == wanted || !(entry > 0)) break search;
                found--;
            }
            break;
        }
        return found > 0 ? found : max(found, -LIMIT);
    }

    public String describe(Object thing, int code) {
        switch (code) {
            case 1:
            case 2:
                return "small";
            default:
        }
        if (thing instanceof Memo memo) return memo.words();
        if (thing instanceof Span(int first, int last)) return first + ".." + last;
        return switch (code) {
            case 3, 4 -> "middling";
            default -> {
                yield String.format("%d units", code);
            }
        };
    }

    public synchronized int readFirst(String text) throws IOException {
        try (StringReader reader = new StringReader(text)) {
            synchronized (this) {
                return reader.read();
            }
        } catch (IllegalStateException | NullPointerException error) {
            return Ledger.class.getName().length();
        } finally {
            version = 0;
        }
    }

    public <R> List<R> convertAll(Function<Long, R> convert) {
        Runnable bump = new Runnable() {
            @Override
            public void run() { version++; }
        };
        long[] spare = new long[LIMIT];
        entries.sort((left, right) -> Long.compare(left, right));
        return entries.stream().filter(entry -> entry != null).map(convert::apply).toList();
    }

    public int getMinBalance() { return minBalance; }

    public int getMaxBalance() { return minBalance; }

    @Override
    public Iterator<Long> iterator() { return entries.iterator(); }

    @Override
    public String toString() { return "Ledger of " + owner; }

    native void flush();
}
