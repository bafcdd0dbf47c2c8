package clonelint;

import java.lang.reflect.*;
import java.math.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.atomic.*;

/** A value as JSON, in the shapes that snapshots.py lists. It reads fields, and calls no getter. */
final class Snapshot {
    static final int MOST_ITEMS = 400;
    private static final int MOST_NODES = 1200, DEEPEST = 6, LONGEST_TEXT = 20_000;
    private static final List<Object> CUT = List.of("cut");
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            var fields = new ArrayList<Field>();
            for (Class<?> owner = type; isProjects(owner); owner = owner.getSuperclass()) {
                for (Field field : owner.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()) {
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());
    private int nodes;

    private Snapshot() {}

    static Object of(Object value) throws IllegalAccessException {
        return new Snapshot().take(value);
    }

    static boolean isProjects(Class<?> type) {
        return type != null && type.getClassLoader() instanceof java.net.URLClassLoader;
    }

    private Object take(Object value) throws IllegalAccessException {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Double || value instanceof Short) {
            return value;
        } else if (value instanceof String || value instanceof StringBuilder || value instanceof StringBuffer) {
            return ((CharSequence) value).length() > LONGEST_TEXT ? CUT : value.toString();
        } else if (value instanceof Long number) {
            return number < 0 ? List.of("long", number) : number;
        } else if (value instanceof Byte number) {
            return number < 0 ? List.of("byte", number) : number;
        } else if (value instanceof Float number) {
            return List.of("float", number);
        } else if (value instanceof Character) {
            return List.of("char", value.toString());
        } else if (value instanceof BigInteger number) {
            return number.bitLength() > 10_000 ? CUT : number;
        } else if (value instanceof BigDecimal) {
            return List.of("decimal", value.toString());
        } else if (++nodes > MOST_NODES || open.size() >= DEEPEST || !open.add(value)) {
            return CUT;
        }
        Object taken = composite(value);
        open.remove(value);
        return taken;
    }

    private Object composite(Object value) throws IllegalAccessException {
        if (value instanceof Enum<?> constant) {
            return List.of("enum", constant.getDeclaringClass().getName(), constant.name(), constant.ordinal(), fields(value));
        } else if (value.getClass().isArray()) {
            var items = new ArrayList<>();
            for (int at = 0; at < Math.min(Array.getLength(value), MOST_ITEMS); at++) {
                items.add(take(Array.get(value, at)));
            }
            return List.of("list", Array.getLength(value), items);
        } else if (value instanceof Collection<?> items) {
            boolean isOrdered = !(value instanceof Set || value instanceof PriorityQueue) && !value.getClass().getName().contains("HashMap");
            return List.of(isOrdered ? "list" : "set", items.size(), items(items));
        } else if (value instanceof Map<?, ?> map) {
            // An entry may be of a library's own class, as Guava's are, whose fields could be anything.
            var entries = map.entrySet().stream().limit(MOST_ITEMS).map(one -> Arrays.<Object>asList(one.getKey(), one.getValue()));
            return List.of("map", map.size(), items(entries.toList()));
        } else if (isProjects(value.getClass())) {
            return List.of("object", value.getClass().getName(), fields(value));
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return List.of("list", 2, items(Arrays.asList(entry.getKey(), entry.getValue())));
        } else if (value instanceof Optional<?> optional) {
            return take(optional.orElse(null));
        } else if (value instanceof AtomicInteger || value instanceof AtomicLong) {
            return ((Number) value).longValue();
        } else if (value instanceof AtomicBoolean flag) {
            return flag.get();
        } else if (value instanceof UUID || value instanceof java.net.URI || value instanceof java.io.StringWriter || value instanceof Values.Printer) {
            return take(value.toString());
        } else if (value instanceof java.io.ByteArrayOutputStream bytes) {
            return take(bytes.toByteArray());
        }
        return temporal(value);
    }

    /** A time without a zone counts as UTC, which is the zone that both sides run in. */
    private static Object temporal(Object value) {
        if (value instanceof LocalDate || value instanceof LocalTime) {
            return List.of(value instanceof LocalDate ? "date" : "time", value.toString());
        } else if (value instanceof Duration duration) {
            return List.of("duration", duration.getSeconds() + duration.getNano() / 1e9);
        }
        Instant instant = value instanceof Instant one ? one
            : value instanceof LocalDateTime one ? one.toInstant(ZoneOffset.UTC)
            : value instanceof ZonedDateTime one ? one.toInstant()
            : value instanceof OffsetDateTime one ? one.toInstant()
            : value instanceof Date one ? Instant.ofEpochMilli(one.getTime())
            : value instanceof Calendar one ? one.toInstant() : null;
        return instant == null
            ? List.of("opaque", value.getClass().getSimpleName())
            : List.of("instant", instant.getEpochSecond() + instant.getNano() / 1e9);
    }

    private List<Object> items(Iterable<?> all) throws IllegalAccessException {
        var items = new ArrayList<>();
        for (Iterator<?> rest = all.iterator(); items.size() < MOST_ITEMS && rest.hasNext(); ) {
            items.add(take(rest.next()));
        }
        return items;
    }

    private Map<String, Object> fields(Object value) throws IllegalAccessException {
        var fields = new LinkedHashMap<String, Object>();
        for (Field field : FIELDS.get(value.getClass())) {
            if (!fields.containsKey(field.getName())) {
                fields.put(field.getName(), take(field.get(value)));
            }
        }
        return fields;
    }
}
