package tilecheck;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The methods and fields of one of the submission's classes, private and inherited ones too. */
final class Members {
    private static final Map<Class<?>, Members> KNOWN = new HashMap<>();

    /** In the same order in every run. One that overrides another takes its place. */
    final Collection<Method> methods;
    final Map<String, Field> fields = new TreeMap<>();

    private Members(Class<?> type) {
        Map<String, Method> bySignature = new TreeMap<>();
        methods = bySignature.values();
        for (; type != null && !type.getModule().isNamed(); type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                method.setAccessible(true);
                bySignature.putIfAbsent(method.getName() + Arrays.toString(method.getParameterTypes()), method);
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

    /** The method of this name that takes a direction or nothing; or null. */
    Method method(String name) {
        for (Method method : methods) {
            if (method.getName().equals(name) && (method.getParameterCount() == 0
                    || method.getParameterCount() == 1 && direction(method.getParameterTypes()[0], "left") != null)) {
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

    /** An object of one of the submission's classes, such as a record, as its fields. */
    static Object withFields(Object value) throws IllegalAccessException {
        if (value == null || value.getClass().isArray() || value.getClass().getModule().isNamed()) {
            return value;
        }
        Map<String, Object> all = new HashMap<>(Map.of("#type", value.getClass().getSimpleName()));
        for (Field field : of(value.getClass()).fields.values()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                all.put(field.getName(), field.get(value));
            }
        }
        return all;
    }
}
