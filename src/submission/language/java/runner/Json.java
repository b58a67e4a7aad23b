package tilecheck;

import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;

/** A value as JSON, as it was when this was made. */
final class Json {
    private static final int MOST_TEXT = 1000;

    private final StringBuilder json = new StringBuilder();

    Json(Object value) {
        write(value);
    }

    @Override
    public String toString() {
        return json.toString();
    }

    private void write(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Number || value instanceof Json) {
            json.append(value);
        } else if (value instanceof Collection) {
            write(((Collection<?>) value).toArray());
        } else if (value instanceof Map.Entry) {
            write(new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()});
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int at = 0, length = Array.getLength(value); at < length; at++) {
                json.append(at == 0 ? "" : ",");
                write(Array.get(value, at));
            }
            json.append(']');
        } else if (value instanceof Map) {
            String separator = "";
            json.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                json.append(separator);
                writeText(String.valueOf(entry.getKey()));
                json.append(':');
                write(entry.getValue());
                separator = ",";
            }
            json.append('}');
        } else {
            writeText(value instanceof String ? (String) value : "<" + value.getClass().getSimpleName() + ">");
        }
    }

    private void writeText(String text) {
        json.append('"');
        for (int at = 0; at < text.length() && at < MOST_TEXT; at++) {
            char c = Character.isSurrogate(text.charAt(at)) ? '?' : text.charAt(at);
            if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                json.append(c);
            }
        }
        json.append('"');
    }
}
