package clonelint;

import java.io.*;
import java.lang.reflect.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.time.*;
import java.util.*;

/** Builds the values that java_source.py encodes, from the classes of one class loader. */
final class Values {
    private static final Map<String, Class<?>> PRIMITIVES = Map.of(
        "boolean", boolean.class, "byte", byte.class, "short", short.class, "char", char.class,
        "int", int.class, "long", long.class, "float", float.class, "double", double.class);

    /** Shows what was written to it. */
    static final class Printer extends PrintWriter {
        private final Writer written = out;

        Printer() {
            super(new StringWriter());
        }

        @Override
        public String toString() {
            return written.toString();
        }
    }

    private final ClassLoader loader;
    private final Map<String, Map<String, Member>> members = new HashMap<>();

    Values(ClassLoader loader) {
        this.loader = loader;
    }

    Class<?> type(String name) throws ClassNotFoundException {
        if (name.endsWith("[]")) {
            return type(name.substring(0, name.length() - 2)).arrayType();
        }
        return PRIMITIVES.containsKey(name) ? PRIMITIVES.get(name) : Class.forName(name, false, loader);
    }

    /** Of a call, which is {@code ["call", class, key, operands]}, and may end with a call to make before it. */
    Object[] operands(List<?> call) throws ReflectiveOperationException {
        all(call.subList(4, call.size()));
        return all(call.get(3)).toArray();
    }

    Object invoke(List<?> call, Object[] operands) throws ReflectiveOperationException {
        String owner = (String) call.get(1);
        if (!members.containsKey(owner)) {
            members.put(owner, Signatures.members(type(owner)));
        }
        Member member = members.get(owner).get(call.get(2));
        ((AccessibleObject) member).setAccessible(true);
        if (member instanceof Field field) {
            return field.get(null);
        } else if (member instanceof Constructor<?> constructor) {
            return constructor.newInstance(operands);
        }
        Method method = (Method) member;
        Object result = Modifier.isStatic(method.getModifiers())
            ? method.invoke(null, operands)
            : method.invoke(operands[0], Arrays.copyOfRange(operands, 1, operands.length));
        return Snapshot.isProjects(method.getReturnType()) ? result : drained(result);
    }

    private static Object drained(Object result) throws InvocationTargetException {
        try {
            Object lazy = result instanceof java.util.stream.BaseStream<?, ?> stream ? stream.iterator() : result;
            if (!(lazy instanceof Iterator<?> rest)) {
                return result;
            }
            var items = new ArrayList<>();
            while (items.size() < Snapshot.MOST_ITEMS && rest.hasNext()) {
                items.add(rest.next());
            }
            return items;
        } catch (RuntimeException error) {
            throw new InvocationTargetException(error);
        }
    }

    private List<Object> all(Object encoded) throws ReflectiveOperationException {
        var values = new ArrayList<>();
        for (Object one : (List<?>) encoded) {
            values.add(build((List<?>) one));
        }
        return values;
    }

    private Object build(List<?> value) throws ReflectiveOperationException {
        if (value == null) {
            return null;
        }
        String text = value.get(1) instanceof String one ? one : null;
        return switch ((String) value.get(0)) {
            case "call" -> invoke(value, operands(value));
            case "changed" -> {
                Object[] operands = operands((List<?>) value.get(1));
                invoke((List<?>) value.get(1), operands);
                yield operands[0];
            }
            case "first" -> {
                Object items = build((List<?>) value.get(1));
                yield items instanceof List<?> list ? list.get(0) : Array.get(items, 0);
            }
            case "array" -> {
                List<Object> items = all(value.get(2));
                Object array = Array.newInstance(type(text), items.size());
                for (int at = 0; at < items.size(); at++) {
                    Array.set(array, at, items.get(at));
                }
                yield array;
            }
            case "list", "set" -> type(text).getConstructor(Collection.class).newInstance(all(value.get(2)));
            case "map" -> {
                var entries = new LinkedHashMap<>();
                for (Iterator<Object> rest = all(value.get(2)).iterator(); rest.hasNext(); ) {
                    entries.put(rest.next(), rest.next());
                }
                Object map = type(text).getConstructor().newInstance();
                Map.class.getMethod("putAll", Map.class).invoke(map, entries);
                yield map;
            }
            case "optional" -> all(value.get(2)).stream().findFirst();
            case "enum" -> invoke(List.of("call", value.get(2), text), null);
            case "builder" -> type((String) value.get(2)).getConstructor(String.class).newInstance(text);
            case "source" -> value.get(2).toString().endsWith("Reader") ? new StringReader(text) : new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
            case "sink" -> value.get(2).equals("java.io.PrintWriter") ? new Printer()
                : value.get(2).toString().endsWith("Writer") ? new StringWriter() : new ByteArrayOutputStream();
            case "instant" -> instant(Instant.parse(text + "Z"), (String) value.get(2));
            default -> scalar((String) value.get(0), text);
        };
    }

    private static Object instant(Instant instant, String type) {
        return switch (type) {
            case "java.util.Date" -> Date.from(instant);
            case "java.time.ZonedDateTime" -> instant.atZone(ZoneOffset.UTC);
            case "java.time.OffsetDateTime" -> instant.atOffset(ZoneOffset.UTC);
            default -> instant;
        };
    }

    private static Object scalar(String kind, String text) {
        return switch (kind) {
            case "boolean" -> Boolean.valueOf(text);
            case "byte" -> Byte.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "char" -> Character.valueOf(text.charAt(0));
            case "string" -> text.intern();  // as a literal is
            case "bigint" -> new BigInteger(text);
            case "decimal" -> new BigDecimal(text);
            case "date" -> LocalDate.parse(text);
            case "time" -> LocalTime.parse(text);
            case "datetime" -> LocalDateTime.parse(text);
            case "duration" -> Duration.ofSeconds(Long.parseLong(text));
            default -> throw new IllegalArgumentException(kind);
        };
    }
}
