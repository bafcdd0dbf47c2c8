package clonelint;

import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Runs Java's side of each call: {@code Worker PROBES STEP_LIMIT CLASSPATH}.
 *
 * <p>A request is a line of JSON, {@code [operation, items, probes to forget]}, and each item gets a line in answer.
 */
public final class Worker {
    private static final int MOST_PRINTED = 2000, TICK_MILLIS = 250, MOST_IDLE_TICKS = 4;
    private static final long MOST_CPU_NANOS = 5_000_000_000L, STACK_BYTES = 16 << 20;
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    private static final OutputStream ANSWERS = new FileOutputStream(FileDescriptor.out);

    private static volatile long running;  // the number of the call in progress, or 0
    private static volatile boolean isInterrupted;
    private static long calls;

    private Worker() {}

    public static void main(String[] arguments) throws Exception {
        Probe.seen = new boolean[Integer.parseInt(arguments[0])];
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(PRINTED, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        Thread server = new Thread(null, () -> {
            try {
                serve(requests, Long.parseLong(arguments[1]), arguments[2]);
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            } finally {
                Runtime.getRuntime().halt(0);
            }
        }, "main", STACK_BYTES);
        server.start();
        watch(server);
    }

    /** Interrupts a call that waits, and ends the process if it goes on waiting, or computes where no probe counts. */
    private static void watch(Thread server) throws InterruptedException {
        long watched = 0, cpuAtStart = 0;
        for (int idleTicks = 0; ; Thread.sleep(TICK_MILLIS)) {
            if (running == 0 || running != watched) {
                watched = running;
                cpuAtStart = idleTicks = 0;
                continue;
            }
            long cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(server.getId());
            cpuAtStart = cpuAtStart == 0 ? cpu : cpuAtStart;
            idleTicks += server.getState() == Thread.State.RUNNABLE ? 0 : 1;
            if (cpu - cpuAtStart > MOST_CPU_NANOS || idleTicks > 2 * MOST_IDLE_TICKS) {
                Runtime.getRuntime().halt(1);
            } else if (idleTicks >= MOST_IDLE_TICKS) {
                isInterrupted = true;
                server.interrupt();
            }
        }
    }

    private static void serve(BufferedReader requests, long stepLimit, String classPath) throws IOException {
        Values values = load(classPath);
        answer(Map.of());  // it has started
        for (String line; (line = requests.readLine()) != null; ) {
            List<?> request = Json.read(line);
            Object operation = request.get(0);
            ((List<?>) request.get(2)).forEach(probe -> Probe.seen[(Integer) probe] = false);
            if (operation.equals("replay")) {
                values = load(classPath);  // with static fields as they are at the start
            }
            for (Object item : (List<?>) request.get(1)) {
                answer(operation.equals("describe")
                    ? describe(values, (String) item)
                    : run(values, (List<?>) item, stepLimit, operation.equals("replay")));
            }
        }
    }

    private static void answer(Object answer) throws IOException {
        ANSWERS.write(Json.write(answer, new StringBuilder()).append('\n').toString().getBytes(StandardCharsets.US_ASCII));
    }

    private static Values load(String classPath) throws MalformedURLException {
        var urls = new ArrayList<URL>();
        for (String entry : classPath.split(File.pathSeparator)) {
            urls.add(new File(entry).toURI().toURL());
        }
        var loader = new URLClassLoader(urls.toArray(new URL[0]), Worker.class.getClassLoader());
        Thread.currentThread().setContextClassLoader(loader);
        return new Values(loader);
    }

    private static Object describe(Values values, String name) {
        try {
            return Signatures.describe(values.type(name));
        } catch (ClassNotFoundException | LinkageError | RuntimeException error) {
            return Map.of("error", error.toString());
        }
    }

    private static Map<String, Object> run(Values values, List<?> call, long stepLimit, boolean shows) {
        var answer = new HashMap<String, Object>();
        Probe.steps = 0;
        Probe.limit = stepLimit;
        Probe.isOver = Probe.isMissing = isInterrupted = false;
        running = ++calls;
        long setUpSteps = 0;
        boolean isSetUp = false;
        try {
            Object[] operands = values.operands(call);
            isSetUp = true;
            setUpSteps = Probe.steps;
            PRINTED.reset();
            Object result = values.invoke(call, operands);
            String printed = PRINTED.toString(StandardCharsets.UTF_8);
            var after = new ArrayList<>();
            for (Object operand : operands) {
                after.add(Snapshot.of(operand));
            }
            answer.put("value", Snapshot.of(result));
            answer.put("operands", after);
            answer.put("printed", printed.substring(0, Math.min(printed.length(), MOST_PRINTED)));
            answer.put("kind", "returned");
            if (shows) {
                answer.put("text", textOf(result));
            }
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            String kind = kindOf(error);
            boolean isOwn = isSetUp && thrown instanceof InvocationTargetException;
            answer.put("kind", isOwn || !(kind.equals("refused") || kind.equals("crashed")) ? kind : "invalid");
            answer.put("error", error.getClass().getSimpleName());
            answer.put("text", messageOf(error));
            answer.put("site", siteOf(error));
        }
        running = 0;
        Thread.interrupted();
        if (Probe.isOver || Probe.isMissing || isInterrupted) {  // the code may have caught what was thrown at it
            answer.put("kind", Probe.isMissing ? "missing" : Probe.isOver ? "exhausted" : "hung");
        }
        Probe.limit = Long.MAX_VALUE;
        answer.put("steps", Probe.steps);
        answer.put("set_up_steps", setUpSteps);
        answer.put("covered", List.copyOf(Probe.fresh));
        Probe.fresh.clear();
        return answer;
    }

    private static String kindOf(Throwable error) {
        if (error instanceof VirtualMachineError) {
            return "exhausted";
        } else if (error instanceof LinkageError) {
            return "missing";
        } else if (error instanceof AssertionError) {
            return "invalid";
        }
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < 10; cause = cause.getCause(), depth++) {
            if (cause instanceof IOException && isFromJdk(cause) && !(cause instanceof EOFException || cause instanceof MalformedURLException)) {
                return "blocked";
            }
        }
        boolean isFault = error instanceof NullPointerException || error instanceof ArrayIndexOutOfBoundsException
            || error instanceof ClassCastException || error instanceof NegativeArraySizeException
            || error instanceof ArithmeticException && "/ by zero".equals(error.getMessage());
        return isFault || isFromJdk(error) ? "crashed" : "refused";
    }

    private static boolean isFromJdk(Throwable error) {
        return error.getStackTrace().length > 0 && error.getStackTrace()[0].getModuleName() != null;
    }

    private static String siteOf(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null && !frame.getClassName().endsWith("Preconditions")) {
                return frame.getClassName() + ":" + frame.getLineNumber();
            }
        }
        return "";
    }

    private static String messageOf(Throwable error) {
        try {
            return error instanceof ExceptionInInitializerError ? "a static initialiser threw " + error.getCause() : Objects.toString(error.getMessage(), "");
        } catch (Throwable another) {
            return "";
        }
    }

    /** What an object of the project calls itself, if its class says. */
    private static String textOf(Object value) {
        try {
            boolean hasText = value != null && Snapshot.isProjects(value.getClass().getMethod("toString").getDeclaringClass());
            return hasText ? String.valueOf(value.toString()) : "";
        } catch (Throwable error) {
            return "";
        }
    }
}
