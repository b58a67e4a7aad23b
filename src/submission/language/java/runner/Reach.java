package tilecheck;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;

/** For an adapter: reaches what is private. An owner is an object, or a class for what is static. */
public final class Reach {
    private static final int USUAL_SIZE = 4;
    private static final int MOST_DEPTH = 3;

    private Reach() {}

    public static Collection<Method> methods(Class<?> type) {
        return Members.of(type).methods;
    }

    public static Collection<Field> fields(Class<?> type) {
        return Members.of(type).fields.values();
    }

    private static Members membersOf(Object owner) {
        return Members.of(owner instanceof Class ? (Class<?>) owner : owner.getClass());
    }

    /** The path may have dots. */
    public static Object field(Object owner, String path) throws IllegalAccessException {
        for (String name : path.split("[.]")) {
            owner = membersOf(owner).fields.get(name).get(owner);
        }
        return owner;
    }

    /** What holds the board. An array that the game has yet to make is made. */
    public static Object board(Object owner, String path, int size) throws IllegalAccessException {
        int dot = path.lastIndexOf('.');
        Object holder = dot < 0 ? owner : field(owner, path.substring(0, dot));
        Field field = membersOf(holder).fields.get(path.substring(dot + 1));
        if (field.get(holder) == null) {
            Class<?> row = field.getType().getComponentType();
            field.set(holder, row.isArray() ? Array.newInstance(row.getComponentType(), size, size) : Array.newInstance(row, size * size));
        }
        return field.get(holder);
    }

    /** Calls the method that can take these. A string may stand for a char, or for an enum's constant. */
    public static Object call(Object owner, String name, Object... arguments) throws ReflectiveOperationException {
        for (Method method : membersOf(owner).methods) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
                Object[] given = new Object[arguments.length];
                Arrays.setAll(given, at -> as(method.getParameterTypes()[at], arguments[at]));
                if (!Arrays.asList(given).contains(null)) {
                    return invoke(method, owner, given);
                }
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Object invoke(Method method, Object owner, Object[] arguments) throws ReflectiveOperationException {
        try {
            return method.invoke(owner, arguments);
        } catch (InvocationTargetException error) {
            if (error.getCause() instanceof TilecheckDialogs.Ended) {
                return null;
            }
            throw error;
        }
    }

    /** Null if it does not fit. */
    private static Object as(Class<?> type, Object value) {
        if (value instanceof String && type.isEnum()) {
            return Members.direction(type, (String) value);
        } else if (value instanceof String && type == char.class && ((String) value).length() == 1) {
            return ((String) value).charAt(0);
        } else if (type == boolean.class && Integer.valueOf(0).equals(value)) {
            return false;
        }
        return MethodType.methodType(type).wrap().returnType().isInstance(value) ? value : null;
    }

    /** Makes one by its shortest constructor, with this for each number, and stand-ins for the rest. */
    public static Object make(Class<?> type, int number) throws ReflectiveOperationException {
        return make(type, number, MOST_DEPTH);
    }

    private static Object make(Class<?> type, int number, int depth) throws ReflectiveOperationException {
        if (type == int.class || type == Integer.class) {
            return number;
        } else if (type.isInterface()) {
            return Proxy.newProxyInstance(Reach.class.getClassLoader(), new Class<?>[] {type}, (it, method, given) -> zero(method.getReturnType()));
        } else if (type.isArray() || type.getModule().isNamed() || type.isEnum() || Modifier.isAbstract(type.getModifiers()) || depth == 0) {
            return zero(type);
        }
        Constructor<?> maker = Arrays.stream(type.getDeclaredConstructors())
                .min(Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount).thenComparing(Constructor::toString)).orElseThrow();
        Object[] arguments = new Object[maker.getParameterCount()];
        for (int at = 0; at < arguments.length; at++) {
            Class<?> parameter = maker.getParameterTypes()[at];
            arguments[at] = make(parameter, parameter.isPrimitive() ? number : USUAL_SIZE, depth - 1);
        }
        maker.setAccessible(true);
        return maker.newInstance(arguments);
    }

    private static Object zero(Class<?> type) {
        return type.isPrimitive() && type != void.class ? Array.get(Array.newInstance(type, 1), 0) : null;
    }
}
