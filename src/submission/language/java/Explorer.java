// Lists what a file has, and makes any call of it. docs/runners.md says what passes to and fro.

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

class TilecheckExplorer {
    /** tilecheck puts the file's own classes here. */
    private static final String[] CLASSES = "NAMES".split(",");

    private static final List<Object> OWNERS = new ArrayList<>();
    private static final List<Class<?>> TYPES = new ArrayList<>();
    /** Null for an owner that is the class itself. */
    private static final List<Constructor<?>> MAKERS = new ArrayList<>();
    private static final List<List<Method>> METHODS = new ArrayList<>();
    private static final List<Object> CONSTANTS = new ArrayList<>();
    private static final List<Object> VALUES = new ArrayList<>();

    private TilecheckExplorer() {}

    private static void survey() throws ReflectiveOperationException {
        for (String name : CLASSES) {
            Class<?> type;
            try {
                type = Class.forName(TilecheckExplorer.class.getName().replace("TilecheckExplorer", name));
            } catch (ClassNotFoundException | LinkageError error) {
                continue;
            }
            addOwner(type, null, "null");
            Constructor<?>[] makers = type.getDeclaredConstructors();
            Arrays.sort(makers, Comparator.comparing(Constructor::getParameterCount));
            for (Constructor<?> maker : makers) {
                boolean takesSizes = Arrays.stream(maker.getParameterTypes()).allMatch(it -> it == int.class);
                if (takesSizes && !Modifier.isPrivate(maker.getModifiers())) {
                    maker.setAccessible(true);
                    addOwner(type, maker, "new " + name + "(" + ", 4".repeat(maker.getParameterCount()).replaceFirst(", ", "") + ")");
                }
            }
            for (Field field : fields(type)) {
                boolean isWord = field.getType() == int.class || field.getType() == char.class || field.getType() == String.class;
                if (isWord && Modifier.isStatic(field.getModifiers())) {
                    String code = Modifier.isPrivate(field.getModifiers()) ? "field(\"" + field.getName() + "\").get(null)" : name + "." + field.getName();
                    addConstant(code, "", field.get(null));
                }
            }
        }
    }

    private static void addOwner(Class<?> type, Constructor<?> maker, String code) {
        List<Method> methods = new ArrayList<>(List.of(type.getDeclaredMethods()));
        methods.removeIf(it -> it.isSynthetic() || Modifier.isStatic(it.getModifiers()) != (maker == null));
        methods.sort(Comparator.comparing(Method::toString));
        List<Object> functions = new ArrayList<>();
        for (Method method : methods) {
            method.setAccessible(true);
            List<String> types = new ArrayList<>();
            for (Class<?> parameter : method.getParameterTypes()) {
                types.add(String.valueOf(parameter.getCanonicalName()));
                for (Object member : parameter.isEnum() ? parameter.getEnumConstants() : new Object[0]) {
                    addConstant(parameter.getCanonicalName() + "." + ((Enum<?>) member).name(), parameter.getName(), member);
                }
            }
            functions.add(Map.of("name", method.getName(), "types", types));
        }
        OWNERS.add(Map.of("code", code, "name", type.getSimpleName(), "is_made", maker != null, "functions", functions));
        TYPES.add(type);
        MAKERS.add(maker);
        METHODS.add(methods);
    }

    private static void addConstant(String code, String group, Object value) {
        if (!CONSTANTS.contains(Map.of("code", code, "group", group))) {
            CONSTANTS.add(Map.of("code", code, "group", group));
            VALUES.add(value);
        }
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>(List.of(type.getDeclaredFields()));
        fields.forEach(it -> it.setAccessible(true));
        return fields;
    }

    private static List<Field> boards(int owner) {
        List<Field> boards = fields(TYPES.get(owner));
        boards.removeIf(it -> it.getType() != int[][].class && it.getType() != int[].class);
        boards.removeIf(it -> MAKERS.get(owner) == null && !Modifier.isStatic(it.getModifiers()));
        return boards;
    }

    private static Object make(int owner) throws ReflectiveOperationException {
        Constructor<?> maker = MAKERS.get(owner);
        return maker == null ? null : maker.newInstance(java.util.Collections.nCopies(maker.getParameterCount(), 4).toArray());
    }

    private static List<Object> look(int owner) throws ReflectiveOperationException {
        Object game = make(owner);
        List<Object> places = new ArrayList<>();
        for (Field field : boards(owner)) {
            boolean isFlat = field.getType() == int[].class;
            int length = field.get(game) == null ? 0 : java.lang.reflect.Array.getLength(field.get(game));
            places.add(Map.of("path", field.getName(), "form", isFlat ? "flat" : "rows", "size", isFlat ? (int) Math.sqrt(length) : length));
        }
        return places;
    }

    private static Object[] attempt(int[][] rows, int owner, String[] words) throws ReflectiveOperationException {
        Object board = words[3].equals("flat") ? Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray() : rows;
        Method method = METHODS.get(owner).get(Integer.parseInt(words[4]));
        Object[] arguments = new Object[words.length - 5];
        for (int at = 0; at < arguments.length; at++) {
            char kind = words[5 + at].charAt(0);
            String rest = words[5 + at].substring(1);
            Class<?> type = method.getParameterTypes()[at];
            Object word = type == char.class && rest.length() == 1 ? (Object) rest.charAt(0) : rest.intern();
            arguments[at] = kind == 'b' ? board : kind == 'w' ? word : kind == 'n' ? (Object) Integer.valueOf(rest) : VALUES.get(Integer.parseInt(rest));
            if (!java.lang.invoke.MethodType.methodType(type).wrap().returnType().isInstance(arguments[at])) {
                return null;
            }
        }
        Object game = make(owner);
        Field held = words[2].equals("-") ? null : boards(owner).get(Integer.parseInt(words[2]));
        if (held != null && held.get(game) == null) {
            held.set(game, board);
        } else if (held != null) {
            System.arraycopy(board, 0, held.get(game), 0, java.lang.reflect.Array.getLength(board));
        }
        Object result = method.invoke(game, arguments);
        boolean isData = result instanceof int[] || result instanceof int[][] || result instanceof Number || result instanceof Boolean;
        return new Object[] {isData ? result : null, held == null ? board : held.get(game)};
    }

    static Object explore(int[][] board, String request) throws ReflectiveOperationException {
        if (OWNERS.isEmpty()) {
            System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
            survey();
        }
        String[] words = request.split(",");
        if (words[0].equals("list")) {
            return Map.of("owners", OWNERS, "constants", CONSTANTS, "forms", List.of("rows", "flat"));
        }
        try {
            int owner = Integer.parseInt(words[1]);
            return words[0].equals("look") ? look(owner) : attempt(board, owner, words);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError error) {
            return null;
        }
    }
}
