package tilecheck;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The methods and fields of one of the submission's classes, private and inherited ones too. */
final class Members {
    private static final Map<Class<?>, Members> KNOWN = new HashMap<>();

    private final Map<String, List<Method>> methods = new HashMap<>();
    private final Map<String, Field> fields = new HashMap<>();

    private Members(Class<?> type) {
        for (; type != null && !type.getModule().isNamed(); type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                method.setAccessible(true);
                methods.putIfAbsent(method.getName(), new ArrayList<>());
                methods.get(method.getName()).add(method);
            }
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                fields.putIfAbsent(field.getName(), field);
            }
        }
    }

    static Members of(Class<?> type) {
        if (!KNOWN.containsKey(type)) {
            KNOWN.put(type, new Members(type));
        }
        return KNOWN.get(type);
    }

    /** The method of this name that takes a board, a direction, both or neither; or null. */
    Method method(String name, boolean takesBoard, boolean takesDirection) {
        for (Method method : methods.getOrDefault(name, List.of())) {
            Class<?>[] types = method.getParameterTypes();
            if (types.length == (takesBoard ? 1 : 0) + (takesDirection ? 1 : 0)
                    && (!takesBoard || Request.isBoard(types[0]))
                    && (!takesDirection || direction(types[types.length - 1], "left") != null)) {
                return method;
            }
        }
        return null;
    }

    /** A direction as a String, or as the constant of an enum that has its name; or null. */
    static Object direction(Class<?> type, String name) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equalsIgnoreCase(name)) {
                    return constant;
                }
            }
        }
        // As a literal is, so that == works as it does in the student's own tests.
        return type == String.class ? name.intern() : null;
    }

    boolean has(String name) {
        return method(name, false, false) != null || fields.containsKey(name);
    }

    /** What the method of this name gives, or else the field. Null if there is neither. */
    Object read(Object owner, String name) throws ReflectiveOperationException {
        Method method = method(name, false, false);
        if (method != null) {
            return method.invoke(owner);
        }
        return fields.containsKey(name) ? fields.get(name).get(owner) : null;
    }
}
