package clonelint;

import java.util.*;

/** The JSON that the worker speaks. It reads only lists, strings, whole numbers and null, with no spaces between. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static List<?> read(String text) {
        return (List<?>) new Json(text).value();
    }

    private Object value() {
        int start = at;
        switch (text.charAt(at++)) {
            case '[':
                var items = new ArrayList<>();
                while (text.charAt(at) != ']') {
                    items.add(value());
                    at += text.charAt(at) == ',' ? 1 : 0;
                }
                at++;
                return items;
            case '"':
                var string = new StringBuilder();
                for (char next; (next = text.charAt(at++)) != '"'; ) {
                    string.append(next == '\\' ? escaped() : next);
                }
                return string.toString();
            case 'n':
                at = start + "null".length();
                return null;
            default:
                while (Character.isDigit(text.charAt(at))) {
                    at++;
                }
                return Integer.valueOf(text.substring(start, at));
        }
    }

    private char escaped() {
        char letter = text.charAt(at++);
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
        int known = "bfnrt".indexOf(letter);
        return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
    }

    /** In ASCII. NaN and the infinities stand bare, as Python reads them. */
    static StringBuilder write(Object value, StringBuilder out) {
        String separator = "";
        if (value instanceof String string) {
            out.append('"');
            for (char one : string.toCharArray()) {
                if (one < ' ' || one > '~' || one == '"' || one == '\\') {
                    out.append("\\u").append(Integer.toHexString(0x10000 | one), 1, 5);
                } else {
                    out.append(one);
                }
            }
            return out.append('"');
        } else if (value instanceof List<?> items) {
            out.append('[');
            for (Object item : items) {
                write(item, out.append(separator));
                separator = ",";
            }
            return out.append(']');
        } else if (value instanceof Map<?, ?> entries) {
            out.append('{');
            for (var entry : entries.entrySet()) {
                write(entry.getValue(), write(entry.getKey(), out.append(separator)).append(':'));
                separator = ",";
            }
            return out.append('}');
        }
        return out.append(value);
    }
}
