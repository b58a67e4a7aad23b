package tilecheck;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The class that offers the contract. A method answers where there is one, else a new game does. */
final class Engine {
    /** The optional methods, by the protocol's names for them. */
    private static final Map<String, String> OPTIONAL =
            Map.of("spawn", "spawn", "is_full", "isFull", "has_moves_left", "hasMovesLeft", "won", "won");
    private static final List<String> PASSED_ON = List.of("sizes", "max_tile", "goal", "ends_at_win", "fours");
    private static final String DECLARATION = "TILECHECK looks like Map.of(\"sizes\", List.of(4), "
            + "\"max_tile\", 32768, \"spawns_on_move\", true, \"ends_at_win\", true, \"fours\", 0.1, "
            + "\"game\", Game.class)";

    private final boolean isExam;
    private final Map<String, Method> functions = new HashMap<>();
    private final Map<Object, Object> declared = new HashMap<>();
    /** The queries that have thrown or changed the board. A game is played without them. */
    private final Set<String> harmful = new TreeSet<>();
    /** What the methods are called on, if any is not static. */
    private Object instance;
    private Constructor<?> newGame;
    private Members game;

    Engine(Class<?> type, String profile) throws ReflectiveOperationException {
        isExam = profile.equals("exam");
        Members members = Members.of(type);
        offer(type, "move", members.method(isExam ? "move_0x800" : "move", true, true));
        if (!isExam) {
            for (String op : OPTIONAL.keySet()) {
                offer(type, op, members.method(OPTIONAL.get(op), true, false));
            }
            readDeclarations(declarationsOf(type));
        }
        if (!functions.containsKey("move") && game == null) {
            String form = isExam ? "move_0x800 must take a String[][]" : "move must take an int[][] or a long[][]";
            throw new ContractError(form + ", and a String or an enum of LEFT, RIGHT, UP and DOWN");
        }
    }

    private void offer(Class<?> type, String op, Method method) throws ReflectiveOperationException {
        if (method == null) {
            return;
        }
        functions.put(op, method);
        if (!Modifier.isStatic(method.getModifiers()) && instance == null) {
            try {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            } catch (NoSuchMethodException missing) {
                throw new ContractError(method.getName() + " must be static, or have a constructor without parameters");
            }
        }
    }

    /** Inherited ones do not count: an adapter may extend the submission. */
    private Object declarationsOf(Class<?> type) throws IllegalAccessException {
        for (Field field : type.getDeclaredFields()) {
            if (field.getName().equals("TILECHECK")) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    throw ContractError.inDeclarations("TILECHECK must be static");
                }
                field.setAccessible(true);
                return field.get(null);
            }
        }
        return null;
    }

    private void readDeclarations(Object declarations) {
        if (declarations instanceof Map) {
            declared.putAll((Map<?, ?>) declarations);
        } else if (declarations != null) {
            throw ContractError.inDeclarations(DECLARATION);
        }
        for (Object key : declared.keySet()) {
            if (!PASSED_ON.contains(key) && !"spawns_on_move".equals(key) && !"game".equals(key)) {
                throw ContractError.inDeclarations(DECLARATION + ", and has no " + key);
            }
        }
        if (declared.get("game") instanceof Class) {
            Class<?> type = (Class<?>) declared.get("game");
            game = Members.of(type);
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                if (constructor.getParameterCount() == 1 && Request.isBoard(constructor.getParameterTypes()[0])) {
                    constructor.setAccessible(true);
                    newGame = constructor;
                }
            }
        }
        if (declared.containsKey("game")
                && (newGame == null || !game.has("board") || game.method("move", false, true) == null)) {
            throw new ContractError("the game is a class with a constructor that takes the board, `board` and move(direction)");
        }
        if (game != null && functions.containsKey("spawn") && game.method("spawn", false, false) == null) {
            throw new ContractError("the class has spawn(board), so its game needs spawn() too");
        }
    }

    void hello(Map<String, Object> reply) {
        var abilities = new TreeSet<>(functions.keySet());
        if (game != null) {
            abilities.add("play");
            for (String op : OPTIONAL.keySet()) {
                if (game.has(OPTIONAL.get(op))) {
                    abilities.add(op);
                }
            }
        }
        if (Boolean.TRUE.equals(declared.get("spawns_on_move"))) {
            abilities.add("spawns_on_move");
        }
        for (String key : PASSED_ON) {
            reply.put(key, declared.get(key));
        }
        reply.put("abilities", abilities);
        reply.put("protocol", 1);
    }

    void answer(Request request, Map<String, Object> reply) throws ReflectiveOperationException {
        String op = request.field("op");
        Method function = functions.get(op);
        if (function == null) {
            Object board = request.board(newGame.getParameterTypes()[0]);
            askGame(newGame.newInstance(board), request, reply);
            return;
        }
        Class<?>[] types = function.getParameterTypes();
        Object board = request.board(types[0]);
        reply.put("board", board);
        if (op.equals("move")) {
            Object direction = Members.direction(types[1], request.field("direction"));
            recordMove(function.invoke(instance, board, direction), reply);
            return;
        }
        Object result = function.invoke(instance, board);
        if (!op.equals("spawn")) {
            reply.put("answer", result);
        } else if (result instanceof Object[]) {
            reply.put("board", result);
        }
    }

    private void recordMove(Object result, Map<String, Object> reply) throws ReflectiveOperationException {
        if (result instanceof Object[]) {
            reply.put("board", result);
        } else if (result == null || isExam) {
            return;
        } else if (result instanceof Boolean) {
            reply.put("moved", result);
        } else if (result instanceof Number) {
            reply.put("score", result);
        } else {
            boolean isUnderstood = false;
            for (String key : List.of("board", "score", "moved")) {
                Object value = result instanceof Map
                        ? ((Map<?, ?>) result).get(key) : Members.of(result.getClass()).read(result, key);
                if (value != null) {
                    reply.put(key, value);
                    isUnderstood = true;
                }
            }
            if (!isUnderstood) {
                throw new ContractError("return the board, or an object with any of board, score and moved, not a "
                        + result.getClass().getSimpleName());
            }
        }
    }

    private void askGame(Object played, Request request, Map<String, Object> reply) throws ReflectiveOperationException {
        String op = request.field("op");
        if (op.equals("play")) {
            List<Object> states = new ArrayList<>(List.of(state(played)));
            for (String step : request.steps()) {
                if (step.equals("reset") && !game.has("reset")) {
                    break;
                }
                take(played, step);
                states.add(state(played));
            }
            reply.put("states", states);
            return;
        }
        if (op.equals("move")) {
            Object before = game.read(played, "score");
            Object moved = take(played, request.field("direction"));
            if (moved instanceof Boolean) {
                reply.put("moved", moved);
            }
            if (before instanceof Number) {
                reply.put("score", ((Number) game.read(played, "score")).longValue() - ((Number) before).longValue());
            }
        } else if (op.equals("spawn")) {
            take(played, op);
        } else {
            String before = boardText(played);
            boolean wasHarmless = harmful.add(op);
            reply.put("answer", game.read(played, OPTIONAL.get(op)));
            if (wasHarmless && boardText(played).equals(before)) {
                harmful.remove(op);
            }
        }
        reply.put("board", game.read(played, "board"));
    }

    private String boardText(Object played) throws ReflectiveOperationException {
        return Arrays.deepToString(new Object[] {game.read(played, "board")});
    }

    private Object take(Object played, String step) throws ReflectiveOperationException {
        if (step.equals("spawn") || step.equals("reset")) {
            return game.read(played, step);
        }
        Method move = game.method("move", false, true);
        return move.invoke(played, Members.direction(move.getParameterTypes()[0], step));
    }

    private Map<String, Object> state(Object played) throws ReflectiveOperationException {
        Map<String, Object> state = new HashMap<>();
        state.put("board", new Json(game.read(played, "board")));
        state.put("score", game.read(played, "score"));
        state.put("moves", game.read(played, "moves"));
        for (String query : List.of("won", "has_moves_left")) {
            if (!harmful.contains(query)) {
                state.put(query, game.read(played, OPTIONAL.get(query)));
            }
        }
        return state;
    }
}
