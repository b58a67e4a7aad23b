package tilecheck;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists and calls the methods of the submission's classes, and of its game. */
final class Engine {
    /** A method's key is its place here, and `hosts` has the class that it was found in. */
    private final List<Method> methods = new ArrayList<>();
    private final List<Class<?>> hosts = new ArrayList<>();
    /** What the methods that are not static are called on. */
    private final Map<Class<?>, Object> instances = new HashMap<>();
    private Object declared;
    private Constructor<?> newGame;
    private Object game;

    Engine(String[] classNames) throws ReflectiveOperationException {
        for (String name : classNames) {
            Class<?> type = Class.forName(name);
            for (Method method : Members.of(type).methods) {
                boolean isCallable = Modifier.isStatic(method.getModifiers()) || constructor(type, 0) != null;
                if (isCallable && !methods.contains(method)) {
                    methods.add(method);
                    hosts.add(type);
                }
            }
            // Inherited ones do not count: an adapter may extend the submission.
            Field field = Members.of(type).fields.get("TILECHECK");
            if (field != null && field.getDeclaringClass() == type) {
                declared = Modifier.isStatic(field.getModifiers()) ? field.get(null) : field.get(instanceOf(type));
            }
        }
        if (declared instanceof Map && ((Map<?, ?>) declared).get("game") instanceof Class) {
            newGame = constructor((Class<?>) ((Map<?, ?>) declared).get("game"), 1);
            Map<Object, Object> copy = new HashMap<>((Map<?, ?>) declared);
            copy.put("game", newGame != null);
            declared = copy;
        }
    }

    /** One that takes nothing, or one that takes a board; or null. */
    private static Constructor<?> constructor(Class<?> type, int boards) {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!Modifier.isAbstract(type.getModifiers()) && constructor.getParameterCount() == boards
                    && (boards == 0 || Request.isBoard(constructor.getParameterTypes()[0]))) {
                constructor.setAccessible(true);
                return constructor;
            }
        }
        return null;
    }

    private Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        if (!instances.containsKey(type)) {
            instances.put(type, constructor(type, 0).newInstance());
        }
        return instances.get(type);
    }

    private static Map<String, Object> listed(String key, Method method, String scope) {
        List<String> parameters = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            parameters.add(Request.isBoard(type) ? "board" : Members.direction(type, "left") != null ? "direction" : "other");
        }
        return Map.of("key", key, "name", method.getName(), "scope", scope, "parameters", parameters);
    }

    void list(Map<String, Object> reply) {
        List<Object> functions = new ArrayList<>();
        for (int at = 0; at < methods.size(); at++) {
            functions.add(listed(String.valueOf(at), methods.get(at), hosts.get(at).getName()));
        }
        reply.put("functions", functions);
        reply.put("declared", declared);
    }

    /** The values are written at once, since a game goes on changing its board. */
    Json perform(String[] words, Request request) throws ReflectiveOperationException {
        Object result = null;
        Object board = null;
        if (words[0].equals("call")) {
            int key = Integer.parseInt(words[1]);
            Method method = methods.get(key);
            Class<?>[] types = method.getParameterTypes();
            Object[] arguments = new Object[types.length];
            for (int at = 0; at < types.length; at++) {
                if (words[2 + at].equals("board")) {
                    board = request.board(types[at]);
                    arguments[at] = board;
                } else {
                    arguments[at] = Members.direction(types[at], words[2 + at]);
                }
            }
            Object owner = Modifier.isStatic(method.getModifiers()) ? null : instanceOf(hosts.get(key));
            result = Members.withFields(method.invoke(owner, arguments));
        } else if (words[0].equals("new")) {
            game = newGame.newInstance((Object) request.board(newGame.getParameterTypes()[0]));
        } else {
            result = member(words);
        }
        return new Json(new Object[] {result, board});
    }

    /** A method comes before a field of the same name. */
    private Object member(String[] words) throws ReflectiveOperationException {
        Members members = Members.of(game.getClass());
        Method method = members.method(words[1]);
        Field field = members.fields.get(words[1]);
        if (words[0].equals("has") && method == null) {
            return field == null ? null : Map.of("key", words[1], "name", words[1], "is_value", true);
        } else if (words[0].equals("has")) {
            return listed(words[1], method, "");
        } else if (method == null) {
            return field.get(game);
        } else if (words.length == 2) {
            return method.invoke(game);
        }
        return method.invoke(game, Members.direction(method.getParameterTypes()[0], words[2]));
    }
}
