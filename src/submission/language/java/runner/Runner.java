package tilecheck;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lists and calls a Java submission's methods. docs/runners.md says what passes to and fro.
 * Requests arrive on descriptor 3 and replies leave on 4, so the submission may print what it likes.
 */
public final class Runner {
    private static final int MOST_MESSAGE = 400;
    private static final int MOST_FRAMES = 4;
    /** Enough to show which call repeats. */
    private static final int MOST_FRAMES_OF_OVERFLOW = 40;

    /** What the student calls each file, by its package's folders and its name. */
    private static final Map<String, String> THEIR_FILES = new HashMap<>();

    private static Engine engine;

    private Runner() {}

    /** Takes the classes to list, with commas between, then two names for each of the student's files. */
    public static void main(String[] arguments) throws IOException {
        for (int at = 1; at + 1 < arguments.length; at += 2) {
            THEIR_FILES.put(arguments[at], arguments[at + 1]);
        }
        var input = new InputStreamReader(new FileInputStream("/dev/fd/3"), StandardCharsets.US_ASCII);
        try (var requests = new BufferedReader(input); var replies = new FileOutputStream("/dev/fd/4")) {
            var nowhere = new PrintStream(OutputStream.nullOutputStream());
            for (String line = requests.readLine(); line != null; line = requests.readLine()) {
                if (line.equals("mute")) {
                    // The submission has printed a great deal.
                    System.setOut(nowhere);
                    System.setErr(nowhere);
                    continue;
                }
                var request = new Request(line);
                Map<String, Object> reply = replyTo(request, arguments[0]);
                reply.put("id", request.id());
                String json = new Json(reply).toString().concat("\n");
                System.out.flush();
                replies.write(json.getBytes(StandardCharsets.US_ASCII));
            }
        }
        // The submission's threads would keep the machine alive.
        Runtime.getRuntime().halt(0);
    }

    private static Map<String, Object> replyTo(Request request, String classNames) {
        Map<String, Object> reply = new HashMap<>();
        try {
            if (engine == null) {
                engine = new Engine(classNames.split(","));
                engine.list(reply);
            } else {
                List<Json> values = new ArrayList<>();
                for (String action : request.actions()) {
                    values.add(engine.perform(action.split(" "), request));
                }
                reply.put("values", values);
            }
        } catch (Throwable error) {
            boolean isTooLarge = Request.TOO_LARGE.equals(error.getMessage());
            reply = new HashMap<>(Map.of("error", isTooLarge ? Request.TOO_LARGE : describe(error)));
            reply.put("breaks_contract", isTooLarge);
        }
        return reply;
    }

    /** The exception and the submission's own frames. */
    private static String describe(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        var text = new StringBuilder(error.toString());
        text.setLength(Math.min(text.length(), MOST_MESSAGE));
        int left = error instanceof StackOverflowError ? MOST_FRAMES_OF_OVERFLOW : MOST_FRAMES;
        for (StackTraceElement frame : error.getStackTrace()) {
            String file = theirFile(frame);
            if (file != null && left-- > 0) {
                text.append("\n  at ").append(frame.getMethodName());
                text.append(" (").append(file).append(':').append(frame.getLineNumber()).append(')');
            }
        }
        return text.toString();
    }

    private static String theirFile(StackTraceElement frame) {
        String name = frame.getClassName();
        String folders = name.substring(0, name.lastIndexOf('.') + 1).replace('.', '/');
        return THEIR_FILES.get(folders.concat(String.valueOf(frame.getFileName())));
    }
}
