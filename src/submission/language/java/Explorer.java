// Lists what a file has, and makes any call of it. docs/runners.md says what passes to and fro.

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import tilecheck.Cells;
import tilecheck.Reach;

class TilecheckExplorer {
    /** tilecheck puts the file's own classes here. */
    private static final String[] CLASSES = "NAMES".split(",");

    private static final List<Object> OWNERS = new ArrayList<>();
    private static final List<Callable<Object>> MAKERS = new ArrayList<>();
    private static final List<List<Method>> METHODS = new ArrayList<>();
    private static final List<Object> CONSTANTS = new ArrayList<>();
    private static final List<Object> VALUES = new ArrayList<>();
    /** By the words for an owner and its setting up. */
    private static final Map<String, List<Map<String, Object>>> PLACES = new HashMap<>();

    private TilecheckExplorer() {}

    private static void survey() throws ReflectiveOperationException {
        for (String name : CLASSES) {
            Class<?> type;
            try {
                type = Class.forName(TilecheckExplorer.class.getName().replace("TilecheckExplorer", name));
            } catch (ClassNotFoundException | LinkageError error) {
                continue;
            }
            addOwner(type, name + ".class", () -> type);
            Constructor<?>[] makers = type.getDeclaredConstructors();
            Arrays.sort(makers, Comparator.comparing(Constructor::getParameterCount));
            int listed = OWNERS.size();
            for (Constructor<?> maker : makers) {
                List<Integer> sizes = Collections.nCopies(maker.getParameterCount(), 4);
                boolean takesSizes = Arrays.stream(maker.getParameterTypes()).allMatch(it -> it == int.class);
                if (takesSizes && !Modifier.isPrivate(maker.getModifiers())) {
                    maker.setAccessible(true);
                    addOwner(type, "new " + name + "(" + sizes.toString().replaceAll("[\\[\\]]", "") + ")", () -> maker.newInstance(sizes.toArray()));
                }
            }
            if (OWNERS.size() == listed) {
                addOwner(type, "Reach.make(" + name + ".class, 4)", () -> Reach.make(type, 4));
            }
            for (Field field : Reach.fields(type)) {
                boolean isWord = field.getType() == int.class || field.getType() == char.class || field.getType() == String.class;
                if (isWord && Modifier.isStatic(field.getModifiers())) {
                    boolean isPrivate = Modifier.isPrivate(field.getModifiers());
                    addConstant(isPrivate ? "Reach.field(" + name + ".class, \"" + field.getName() + "\")" : name + "." + field.getName(), "", field.get(null));
                }
            }
        }
    }

    private static void addOwner(Class<?> type, String code, Callable<Object> maker) {
        boolean isMade = !code.endsWith(".class");
        List<Method> methods = new ArrayList<>(Reach.methods(type));
        methods.removeIf(it -> it.isSynthetic() || Modifier.isStatic(it.getModifiers()) == isMade || it.getDeclaringClass().getPackageName().equals("tilecheck"));
        List<Object> functions = new ArrayList<>();
        for (Method method : methods) {
            List<String> types = new ArrayList<>();
            for (Class<?> parameter : method.getParameterTypes()) {
                types.add(String.valueOf(parameter.getCanonicalName()));
                for (Object member : parameter.isEnum() ? parameter.getEnumConstants() : new Object[0]) {
                    String name = ((Enum<?>) member).name();
                    addConstant(Modifier.isPrivate(parameter.getModifiers()) ? '"' + name + '"' : parameter.getCanonicalName() + "." + name, parameter.getName(), member);
                }
            }
            functions.add(Map.of("name", method.getName(), "types", types));
        }
        OWNERS.add(Map.of("code", code, "name", type.getSimpleName(), "is_made", isMade, "is_improvised", code.startsWith("Reach."), "functions", functions));
        MAKERS.add(maker);
        METHODS.add(methods);
    }

    private static void addConstant(String code, String group, Object value) {
        if (!CONSTANTS.contains(Map.of("code", code, "group", group))) {
            CONSTANTS.add(Map.of("code", code, "group", group));
            VALUES.add(value);
        }
    }

    private static boolean isTheirs(Class<?> type) {
        return !type.getModule().isNamed() && !type.isArray() && !type.isEnum();
    }

    private static void addPlaces(List<Map<String, Object>> places, Object owner, String prefix) throws IllegalAccessException {
        for (Field field : Reach.fields(owner instanceof Class ? (Class<?>) owner : owner.getClass())) {
            if (owner instanceof Class && !Modifier.isStatic(field.getModifiers())) {
                continue;
            }
            Object value = field.get(owner);
            if (Cells.isLine(value) || field.getType().isArray()) {
                addBoards(places, prefix + field.getName(), field.getType(), value);
            } else if (value != null && isTheirs(value.getClass()) && prefix.isEmpty()) {
                addPlaces(places, value, field.getName() + ".");
            }
        }
    }

    /** One place for a board of numbers, or one for each field that may be a tile's number. */
    private static void addBoards(List<Map<String, Object>> places, String path, Class<?> type, Object board) throws IllegalAccessException {
        List<Object> cells = new ArrayList<>();
        boolean isFlat = !type.getName().startsWith("[[");
        for (int at = 0; board != null && at < Cells.length(board); at++) {
            Object row = Cells.item(board, at);
            isFlat &= !Cells.isLine(row);
            for (int column = 0; column < (Cells.isLine(row) ? Cells.length(row) : 1); column++) {
                cells.add(Cells.isLine(row) ? Cells.item(row, column) : row);
            }
        }
        while (type.isArray()) {
            type = type.getComponentType();
        }
        type = cells.stream().filter(it -> it != null).findFirst().<Class<?>>map(Object::getClass).orElse(type);
        boolean hasGaps = cells.contains(null) || board == null && !type.isPrimitive();
        Map<String, Object> place = new HashMap<>(Map.of("path", path, "form", isFlat ? "flat" : "rows", "size", (int) Math.sqrt(cells.size())));
        place.put("blank", hasGaps ? "null" : null);
        if (List.of(int.class, long.class, Integer.class, Long.class).contains(type)) {
            places.add(place);
        } else if (isTheirs(type)) {
            List<Field> numbers = new ArrayList<>(Reach.fields(type));
            numbers.removeIf(it -> Modifier.isStatic(it.getModifiers()) || !List.of(int.class, long.class, Integer.class).contains(it.getType()));
            for (Field field : numbers) {
                place.put("value", field.getName());
                place.put("fields", numbers.stream().filter(it -> hasGaps).map(Field::getName).toArray());
                places.add(new HashMap<>(place));
            }
        }
    }

    private static Object newGame(String[] words) throws Exception {
        Object game = MAKERS.get(Integer.parseInt(words[1])).call();
        if (!words[2].isEmpty()) {
            Reach.call(game, method(words, 2));
        }
        return game;
    }

    private static String method(String[] words, int at) {
        return METHODS.get(Integer.parseInt(words[1])).get(Integer.parseInt(words[at])).getName();
    }

    private static List<Map<String, Object>> look(String[] words) throws Exception {
        String key = words[1] + "," + words[2];
        if (!PLACES.containsKey(key)) {
            List<Map<String, Object>> places = new ArrayList<>(List.of(Map.of("form", "rows"), Map.of("form", "flat")));
            addPlaces(places, newGame(words), "");
            // Each question has a new game, so one that starts a thread would use up the machine.
            int threads = Thread.activeCount();
            newGame(words);
            PLACES.put(key, Thread.activeCount() > threads ? List.of() : places);
        }
        return PLACES.get(key);
    }

    private static Object[] attempt(int[][] rows, String[] words) throws Exception {
        Map<String, Object> place = look(words).get(Integer.parseInt(words[3]));
        String path = (String) place.get("path");
        boolean isFlat = place.get("form").equals("flat");
        String[] fields = {(String) place.getOrDefault("value", ""), words[4], words[5]};
        var cells = new Cells(place.get("blank") == null ? Integer.valueOf(0) : null, Arrays.stream(fields).filter(it -> !it.isEmpty()).toArray(String[]::new));
        int size = rows.length;
        Object game = newGame(words);
        Object board = path != null ? Reach.board(game, path, size) : isFlat ? new int[size * size] : new int[size][size];
        cells.put(rows, board);
        Object[] arguments = new Object[words.length - 7];
        for (int at = 0; at < arguments.length; at++) {
            char kind = words[7 + at].charAt(0);
            String rest = words[7 + at].substring(1);
            arguments[at] = kind == 'b' ? board : kind == 'w' ? rest.intern() : kind == 'n' ? (Object) Integer.valueOf(rest) : VALUES.get(Integer.parseInt(rest));
        }
        Object result = Reach.call(game, method(words, 6), arguments);
        boolean isData = result instanceof int[] || result instanceof int[][] || result instanceof Number || result instanceof Boolean;
        int[][] after = cells.read(path == null ? board : Reach.field(game, path), size);
        return new Object[] {isData ? result : null, isFlat ? Arrays.stream(after).flatMapToInt(Arrays::stream).toArray() : after};
    }

    static Object explore(int[][] board, String request) throws ReflectiveOperationException {
        if (OWNERS.isEmpty()) {
            System.setOut(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
            survey();
        }
        String[] words = request.split(",", -1);
        if (words[0].equals("list")) {
            return Map.of("owners", OWNERS, "constants", CONSTANTS);
        }
        try {
            return words[0].equals("look") ? look(words) : attempt(board, words);
        } catch (Exception | LinkageError error) {
            return null;
        }
    }
}
